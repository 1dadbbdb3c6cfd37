"""The node. Nothing outside this package imports ROS."""
