"""Labelled scenes of parts on a table, from meshes, with exact outlines."""
