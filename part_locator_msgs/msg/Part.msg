# One part. Pixels are the image's, with the top-left pixel's centre at (0, 0); z is unused.
# Angles in the image are radians, counter-clockwise as seen on screen.

# Kinds of angle. It lies in (-pi, pi], and points from head to tip:
string HEAD_TO_TIP="head_to_tip"
# It lies in (-pi/2, pi/2], and which end is the head is unknown:
string AXIS="axis"
# There is no long axis. It lies in (-pi/2, pi/2], along the rectangle's length:
string ROUND="round"

# Reasons not to pick.
string PREDICTED="predicted"
string CUT_BY_BORDER="cut_by_border"
string UNCALIBRATED="uncalibrated"
string OVERLAPPED="overlapped"
string DOUBTFUL_SHAPE="doubtful_shape"
string WRONG_SIZE="wrong_size"
string HEMMED_IN="hemmed_in"

string class_name
float64 score                       # from 0 to 1
bool pickable
string reason                       # empty for a pickable part

# The minimum-area rectangle. Corners run clockwise on screen from the one behind and to the left, looking along angle.
geometry_msgs/Point32[4] corners
geometry_msgs/Point32 center
float64 length
float64 width

float64 angle                       # the part's axis
string angle_kind

float32[] hull                      # x0, y0, x1, y1... of the convex hull, clockwise on screen
geometry_msgs/Point32 centroid      # the hull's
float32[4] box                      # the detector's upright box: x0, y0, x1, y1
bool edge_confirmed                 # the picture's edges confirmed the shape
bool cut_by_border                  # the part may go on outside the image

# A two-finger grasp.
geometry_msgs/Point32 grasp_center
float64 grasp_angle                 # the fingers close across it
float64 opening                     # between the fingers as they go down
float64 clearance                   # free space behind the open fingers, up to the nearest detected part

uint64 track_id                     # from 1; 0 while tracking is off
bool predicted                      # its track expects it here, and the image did not show it
float32[<=2] velocity               # pixels a second; empty where it is not known

# On the work plane, in the PartArray's plane_frame_id. Where that is empty, these are unset and mean nothing.
geometry_msgs/Point position_m      # the rectangle's centre
geometry_msgs/Quaternion orientation  # x along the part, z out of the plane towards the camera
float64 yaw                         # of that x, about the frame's z
string yaw_kind
geometry_msgs/Point[<=4] corners_m
float64 length_m
float64 width_m
geometry_msgs/Point grasp_position_m
geometry_msgs/Quaternion grasp_orientation  # the fingers close along its y
float64 grasp_yaw
float64 opening_m
float64 clearance_m
float32[<=3] velocity_mps           # empty where it is not known
