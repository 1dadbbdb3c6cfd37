# For small parts: the default network, with a fourth head at stride 4. That head is thin, since it has the most cells.
extends: yolov4-cpu
layers:
  - {block: conv, channels: 64, inputs: [n3]}
  - {block: upsample}
  - {block: conv, channels: 64, inputs: [previous, c2]}
  - {block: conv, channels: 128, size: 3}
  - {block: head}
