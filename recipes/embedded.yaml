# The embedded model meets parts of every size, so three anchors a head would all be spent on size, and none on slant.
extends: yolov4-cpu
anchors_per_head: 5
