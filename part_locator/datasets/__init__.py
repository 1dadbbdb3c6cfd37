"""Labelled photos."""
