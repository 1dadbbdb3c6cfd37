extends: yolov5
depth: 0.33
width: 0.25
