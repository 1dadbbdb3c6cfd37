"""From a detection to a hull and a rectangle."""
