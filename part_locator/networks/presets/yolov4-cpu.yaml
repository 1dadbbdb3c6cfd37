# The default: YOLOv4 scaled down for CPUs. ReLU fuses into int8 convolutions, and the stem goes straight
# to stride 4, because at full resolution a CPU waits on memory.
depth: 0.25
width: 0.25
activation: relu
layers:
  # CSP backbone
  - {block: conv, channels: 64, size: 3, stride: 2}
  - {block: conv, channels: 128, size: 3, stride: 2, name: c2}
  - {block: conv, channels: 256, size: 3, stride: 2}
  - {block: csp, channels: 256, repeats: 4, name: c3}
  - {block: conv, channels: 384, size: 3, stride: 2}
  - {block: csp, channels: 384, repeats: 8, name: c4}
  - {block: conv, channels: 512, size: 3, stride: 2}
  - {block: csp, channels: 512, repeats: 4, name: c5}
  # SPP
  - {block: conv, channels: 256}
  - {block: spp}
  - {block: convs, channels: 256, repeats: 1, name: p5}
  # PANet, top down
  - {block: upsample}
  - {block: convs, channels: 192, repeats: 2, inputs: [previous, c4], name: p4}
  - {block: conv, channels: 128}
  - {block: upsample}
  - {block: conv, channels: 128, inputs: [previous, c3], name: n3}
  # PANet, bottom up, with a head at strides 8, 16 and 32
  - {block: conv, channels: 256, size: 3}
  - {block: head}
  - {block: conv, channels: 192, size: 3, stride: 2, inputs: [n3]}
  - {block: conv, channels: 192, inputs: [previous, p4], name: n4}
  - {block: conv, channels: 384, size: 3}
  - {block: head}
  - {block: conv, channels: 256, size: 3, stride: 2, inputs: [n4]}
  - {block: conv, channels: 256, inputs: [previous, p5]}
  - {block: conv, channels: 512, size: 3}
  - {block: head}
