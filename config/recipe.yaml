## The run

# Wall time in all. It is 10 unless `steps` or `epochs` is given.
minutes: null

# Steps of each network. The same seed then gives the same model.
steps: null

# As many steps as draw this many scenes for each photo.
epochs: null

# Seeds the split, the weights and the augmentation.
seed: 0

# How a set with no splits is split: train and val, or train, val and test.
split: '8:2'

# The outline network's share of the time. null is 0.22, or 0.12 for crowded or small parts.
outline_share: null

# The outline network learns from about this many boxes at most.
outline_parts: 2000

# With --named: the share of the detector's time that first trains it as a classifier.
pretrain_share: 0.0

# With --named: the share of the scenes that show those photos.
named_share: 0.4

# The detector's batch, in each process.
scenes_a_batch: 10

# The outline network's batch, likewise.
crops_a_batch: 32

# auto, float32, bfloat16 or float16. auto mixes in 16 bits where the hardware has them.
precision: auto

# Processes that draw batches. null uses the spare cores beside a GPU.
workers: null

## The model

# A preset, a YAML description, or auto: the starting model's own, or one that suits the parts.
network: auto

# Move SPP to follow this layer, such as c3 or c4. null leaves it where the network has it.
spp_after: null

# embedded, scratch, or a model file.
start_from: embedded

# A frame's long side at the detector. null suits it to the parts.
input_size: null

# Side of the square crop that is a scene. null suits it to the parts.
scene_size: null

# The lowest score that the model reports. null chooses it on validation photos.
threshold: null

# Fix each first convolution at the principal components of the photos, and do not learn it.
whitened_stem: true

## Optimizer and schedule

# adabelief, sgd, adam, or adam-sgd, which switches half-way.
optimizer: adabelief

# AdaBelief's and Adam's peak.
learning_rate: 0.006

# SGD's peak.
sgd_learning_rate: 0.05

# SGD's momentum, and the others' first beta.
momentum: 0.9

# AdaBelief's and Adam's second beta.
beta2: 0.999

# AdaBelief's epsilon. Adam gets its square root, which acts alike.
epsilon: 1.0e-16

# Decoupled, on kernels. SGD gets what shrinks them as fast.
weight_decay: 0.05

# Share of the run over which the learning rate rises.
warm_up: 0.04

# cosine or exponential.
decay: cosine

# The last learning rate, as a share of the peak.
final_rate: 0.01

## Loss and matching

# ciou, diou or giou.
box_loss: ciou

# Of the loss for ghosts and misses. null is 1, or 4 for crowded or small parts.
objectness_weight: null

# Share of each class label that is spread over all classes.
label_smoothing: 0.0

# Give parts to anchors by side ratio, or by iou.
matching: ratio

# ratio: no side may differ from the anchor's by more.
max_side_ratio: 2.2

# iou: the least overlap of a part with its anchors.
min_anchor_iou: 0.3

# The cells next to a part's centre answer for it too.
neighbour_cells: true

# But none farther off than this share of its size. null is any, or 0.25 for crowded or small parts.
max_offset: null

## Augmentation of place

# Photos and pasted parts are turned by up to this.
turn_deg: 180.0

# Mirror half of them. Turn this off if one class mirrors another.
mirror: true

# A scene's crop is shifted by up to this share of its side.
shift: 0.2

# Scaled up or down by up to this. Size can tell classes apart.
zoom: 1.18

# Each batch's resolution varies by up to this factor. null is the network's own.
multi_scale: null

# Share of the scenes cut where the detector errs. null is 0, or 0.55 for crowded or small parts.
revisits: null

# Share of the scenes that are made of four photos.
mosaic: 0.0

# At most this many parts are pasted into a scene. null is 12, or 0 in crowds.
pastes: null

# Share of the pasted parts that go across or alongside another part.
crowding: 0.4

# Share of the scenes with small rectangles blanked out. null is as `other_tables`.
cutout: null

## Augmentation of light and camera

# Largest change of the log of the gain.
brightness: 0.25

# Largest change of the log of the contrast.
contrast: 0.25

# Largest change, as a share.
saturation: 0.4

# Largest turn of the hue, in radians. White balance follows it.
hue: 0.15

# Share of the pictures that get noise.
noise: 0.1

# Share of the pictures that are blurred.
blur: 0.1

# Share of the pictures that lose most of their contrast.
fade: 0.0

# Share of the pictures on a made-up table. null is 0.5 up to 75 labels, and falls to 0 at 150.
other_tables: null

## Regularization

# Share of the batches that are first altered to mislead the detector.
self_adversarial: 0.0

# Share of the backbone's features dropped, in blocks.
drop_block: 0.0
