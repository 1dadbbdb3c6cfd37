"""The two networks, in torch. Both take batches of BGR images as (N, H, W, 3) floats from 0 to 255."""
