# YOLOv3 with MobileNet (Howard et al., 2017) in place of Darknet-53.
extends: yolov3
backbone:
  - {block: conv, channels: 32, size: 3, stride: 2, activation: relu}
  - {block: separable, channels: 64, activation: relu}
  - {block: separable, channels: 128, stride: 2, repeats: 2, activation: relu, name: c2}
  - {block: separable, channels: 256, stride: 2, repeats: 2, activation: relu, name: c3}
  - {block: separable, channels: 512, stride: 2, repeats: 6, activation: relu, name: c4}
  - {block: separable, channels: 1024, stride: 2, repeats: 2, activation: relu, name: c5}
