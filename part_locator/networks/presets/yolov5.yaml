# YOLOv5 as it was published in 2020, at size s. Each csp here is a BottleneckCSP.
depth: 0.33
width: 0.5
activation: leaky
layers:
  # Focus: each square of four pixels becomes one, with four times the channels
  - {block: passthrough}
  - {block: conv, channels: 64, size: 3}
  - {block: conv, channels: 128, size: 3, stride: 2}
  - {block: csp, channels: 128, repeats: 3, name: c2}
  - {block: conv, channels: 256, size: 3, stride: 2}
  - {block: csp, channels: 256, repeats: 9, name: c3}
  - {block: conv, channels: 512, size: 3, stride: 2}
  - {block: csp, channels: 512, repeats: 9, name: c4}
  - {block: conv, channels: 1024, size: 3, stride: 2}
  - {block: conv, channels: 512}
  - {block: spp}
  - {block: conv, channels: 1024}
  - {block: csp, channels: 1024, repeats: 3, shortcut: false, name: c5}
  # PANet, top down
  - {block: conv, channels: 512, name: p5}
  - {block: upsample}
  - {block: csp, channels: 512, repeats: 3, shortcut: false, inputs: [previous, c4]}
  - {block: conv, channels: 256, name: p4}
  - {block: upsample}
  - {block: csp, channels: 256, repeats: 3, shortcut: false, inputs: [previous, c3], name: n3}
  # PANet, bottom up, with a head at strides 8, 16 and 32
  - {block: head}
  - {block: conv, channels: 256, size: 3, stride: 2, inputs: [n3]}
  - {block: csp, channels: 512, repeats: 3, shortcut: false, inputs: [previous, p4], name: n4}
  - {block: head}
  - {block: conv, channels: 512, size: 3, stride: 2, inputs: [n4]}
  - {block: csp, channels: 1024, repeats: 3, shortcut: false, inputs: [previous, p5]}
  - {block: head}
