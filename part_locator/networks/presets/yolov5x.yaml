extends: yolov5
depth: 1.33
width: 1.25
