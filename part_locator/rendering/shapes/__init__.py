"""Meshes from parameters. One unit is the diameter of a typical thread."""
