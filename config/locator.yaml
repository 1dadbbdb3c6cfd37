# The node's parameters, at their defaults. Copy this file, and launch with params_file:=YOUR_COPY.
/**:
  ros__parameters:
    model: ""          # a model file; empty for the embedded model
    device: auto       # auto, cpu, cuda or torch-cpu
    threshold: 0.0     # lowest score reported; 0 takes the model's own
    geometry: guided   # guided, or edges for the published steps alone
    blur_size: 9
    canny_high: 90.0
    canny_low: 30.0
    closing_size: 17
    bit_depth: 0       # bits in use in 16-bit pixels; 0 judges each frame by its brightest pixel
    stale_after: 2.0   # seconds without an image before /diagnostics calls the input stale
