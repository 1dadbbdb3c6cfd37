"""Rendered scenes of fasteners on a table, with exact outlines."""
