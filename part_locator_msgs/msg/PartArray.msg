# The parts in one image, best score first.

std_msgs/Header header              # the image's
uint32 image_width
uint32 image_height
Part[] parts
