"""Train both networks from upright boxes, and write a model file."""
