# For small parts: yolov5s with a fourth head at stride 4, and so twelve anchors.
extends: yolov5
layers:
  - {block: conv, channels: 128, inputs: [n3]}
  - {block: upsample}
  - {block: csp, channels: 128, repeats: 3, shortcut: false, inputs: [previous, c2]}
  - {block: head}
