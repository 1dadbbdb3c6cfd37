"""Labelled photos: reading them from any tool's files, splitting them, and writing them again."""
