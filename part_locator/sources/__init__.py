"""Where frames come from: pictures, video, bags and ROS messages."""
