extends: yolov5
depth: 1.0
width: 1.0
