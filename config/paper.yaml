# The recipe of Yang, Chen, Cui and Zhu, "Part recognition and positioning based on improved YOLOv4". It needs a GPU.
# recipe.yaml explains each setting.

# As the paper states them.
network: yolov4
optimizer: adabelief
learning_rate: 0.001
momentum: 0.9
beta2: 0.999
scenes_a_batch: 64
epochs: 100
input_size: 416
scene_size: 416
split: "8:2"
box_loss: ciou

# The paper names these three, but not their strengths.
mosaic: 0.5
self_adversarial: 0.1
drop_block: 0.1

# Plain YOLOv4, without what this project adds to the detector's training.
start_from: scratch
whitened_stem: false
epsilon: 1.0e-8
matching: iou
min_anchor_iou: 0.213
neighbour_cells: false
turn_deg: 0
pastes: 0
revisits: 0
objectness_weight: 1
other_tables: 0
cutout: 0
