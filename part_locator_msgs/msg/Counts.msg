# How many parts of each class one image shows, and how many have passed. The three arrays run in parallel.

std_msgs/Header header              # the image's
string[] class_names
uint32[] in_view                    # the parts seen in this image
uint64[] totals                     # each tracked part once, since the node started or `reset_counts` was called
