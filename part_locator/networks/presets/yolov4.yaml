# The paper's network: CSPDarknet53 with Mish, then SPP and PANet with leaky ReLU. Train it on a GPU.
depth: 1.0
width: 1.0
activation: leaky
layers:
  # CSPDarknet53
  - {block: conv, channels: 32, size: 3, activation: mish}
  - {block: conv, channels: 64, size: 3, stride: 2, activation: mish}
  - {block: csp, channels: 64, repeats: 1, halve: false, activation: mish}
  - {block: conv, channels: 128, size: 3, stride: 2, activation: mish}
  - {block: csp, channels: 128, repeats: 2, activation: mish, name: c2}
  - {block: conv, channels: 256, size: 3, stride: 2, activation: mish}
  - {block: csp, channels: 256, repeats: 8, activation: mish, name: c3}
  - {block: conv, channels: 512, size: 3, stride: 2, activation: mish}
  - {block: csp, channels: 512, repeats: 8, activation: mish, name: c4}
  - {block: conv, channels: 1024, size: 3, stride: 2, activation: mish}
  - {block: csp, channels: 1024, repeats: 4, activation: mish, name: c5}
  # SPP
  - {block: convs, channels: 512, repeats: 1}
  - {block: spp}
  - {block: convs, channels: 512, repeats: 1, name: p5}
  # PANet, top down
  - {block: conv, channels: 256}
  - {block: upsample, name: up4}
  - {block: conv, channels: 256, inputs: [c4]}
  - {block: convs, channels: 256, repeats: 2, inputs: [previous, up4], name: p4}
  - {block: conv, channels: 128}
  - {block: upsample, name: up3}
  - {block: conv, channels: 128, inputs: [c3]}
  - {block: convs, channels: 128, repeats: 2, inputs: [previous, up3], name: n3}
  # PANet, bottom up, with a head at strides 8, 16 and 32
  - {block: conv, channels: 256, size: 3}
  - {block: head}
  - {block: conv, channels: 256, size: 3, stride: 2, inputs: [n3]}
  - {block: convs, channels: 256, repeats: 2, inputs: [previous, p4], name: n4}
  - {block: conv, channels: 512, size: 3}
  - {block: head}
  - {block: conv, channels: 512, size: 3, stride: 2, inputs: [n4]}
  - {block: convs, channels: 512, repeats: 2, inputs: [previous, p5]}
  - {block: conv, channels: 1024, size: 3}
  - {block: head}
