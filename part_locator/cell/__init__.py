"""From pixels to a robot's terms: the camera, the work plane, tracks and grasps."""
