"""Compare results with labels."""
