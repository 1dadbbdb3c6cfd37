# Redmon and Farhadi, 2018: Darknet-53 under a feature pyramid. Train it on a GPU.
activation: leaky
layers:
  # Darknet-53
  - {block: conv, channels: 32, size: 3}
  - {block: conv, channels: 64, size: 3, stride: 2}
  - {block: residuals, repeats: 1}
  - {block: conv, channels: 128, size: 3, stride: 2}
  - {block: residuals, repeats: 2, name: c2}
  - {block: conv, channels: 256, size: 3, stride: 2}
  - {block: residuals, repeats: 8, name: c3}
  - {block: conv, channels: 512, size: 3, stride: 2}
  - {block: residuals, repeats: 8, name: c4}
  - {block: conv, channels: 1024, size: 3, stride: 2}
  - {block: residuals, repeats: 4, name: c5}
  # Top down, with a head at strides 32, 16 and 8
  - {block: convs, channels: 512, repeats: 2, name: p5}
  - {block: conv, channels: 1024, size: 3}
  - {block: head}
  - {block: conv, channels: 256, inputs: [p5]}
  - {block: upsample}
  - {block: convs, channels: 256, repeats: 2, inputs: [previous, c4], name: p4}
  - {block: conv, channels: 512, size: 3}
  - {block: head}
  - {block: conv, channels: 128, inputs: [p4]}
  - {block: upsample}
  - {block: convs, channels: 128, repeats: 2, inputs: [previous, c3]}
  - {block: conv, channels: 256, size: 3}
  - {block: head}
