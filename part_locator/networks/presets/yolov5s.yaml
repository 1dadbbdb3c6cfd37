extends: yolov5
