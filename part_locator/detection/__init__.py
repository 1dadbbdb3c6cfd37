"""From a frame to the detector's input, and from its output to one detection a part."""
