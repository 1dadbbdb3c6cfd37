extends: yolov5
depth: 0.67
width: 0.75
