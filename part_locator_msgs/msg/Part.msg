# One part. Pixels are the image's, with the top-left pixel's centre at (0, 0); z is unused.
# Angles are radians, counter-clockwise as seen on screen.

string class_name
float64 score                       # from 0 to 1

# The minimum-area rectangle. Corners run clockwise on screen from the one behind and to the left, looking along angle.
geometry_msgs/Point32[4] corners
geometry_msgs/Point32 center
float64 length
float64 width

float64 angle                       # the axis to grasp by
string angle_kind                   # one of:
string HEAD_TO_TIP="head_to_tip"    # angle lies in (-pi, pi], and points from head to tip
string AXIS="axis"                  # angle lies in (-pi/2, pi/2]; which end is the head is unknown
string ROUND="round"                # no long axis; angle lies in (-pi/2, pi/2], along the rectangle's length

float32[] hull                      # x0, y0, x1, y1... of the convex hull, clockwise on screen
float32[4] box                      # the detector's upright box: x0, y0, x1, y1

bool edge_confirmed                 # the picture's edges confirmed the shape
bool cut_by_border                  # the part may go on outside the image
