"""Results as messages, JSON and bags, and how two runs differ. Nothing here needs ROS."""
