# The parts in one image: those seen, best score first, and then those predicted.

std_msgs/Header header              # the image's
uint32 image_width
uint32 image_height
string plane_frame_id               # the frame of the metric fields; empty where there is no calibration
Part[] parts
uint32[] pick_order                 # indices into parts of the pickable ones, the first to pick first
