# Darknet's small YOLOv4.
activation: leaky
layers:
  - {block: conv, channels: 32, size: 3, stride: 2}
  - {block: conv, channels: 64, size: 3, stride: 2}
  # A cross-stage partial stage at stride 4
  - {block: conv, channels: 64, size: 3, name: whole2}
  - {block: slice, groups: 2, group: 1}
  - {block: conv, channels: 32, size: 3, name: half2}
  - {block: conv, channels: 32, size: 3}
  - {block: conv, channels: 64, inputs: [previous, half2], name: c2}
  - {block: pool, inputs: [whole2, previous]}
  # A cross-stage partial stage at stride 8
  - {block: conv, channels: 128, size: 3, name: whole3}
  - {block: slice, groups: 2, group: 1}
  - {block: conv, channels: 64, size: 3, name: half3}
  - {block: conv, channels: 64, size: 3}
  - {block: conv, channels: 128, inputs: [previous, half3], name: c3}
  - {block: pool, inputs: [whole3, previous]}
  # A cross-stage partial stage at stride 16
  - {block: conv, channels: 256, size: 3, name: whole4}
  - {block: slice, groups: 2, group: 1}
  - {block: conv, channels: 128, size: 3, name: half4}
  - {block: conv, channels: 128, size: 3}
  - {block: conv, channels: 256, inputs: [previous, half4], name: c4}
  - {block: pool, inputs: [whole4, previous]}
  - {block: conv, channels: 512, size: 3, name: c5}
  # Top down, with a head at strides 32 and 16
  - {block: conv, channels: 256, name: p5}
  - {block: conv, channels: 512, size: 3}
  - {block: head}
  - {block: conv, channels: 128, inputs: [p5]}
  - {block: upsample}
  - {block: conv, channels: 256, size: 3, inputs: [previous, c4]}
  - {block: head}
