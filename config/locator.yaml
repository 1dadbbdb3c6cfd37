# The node's parameters, at their defaults. Copy this file, and launch with params_file:=YOUR_COPY.
/**:
  ros__parameters:
    model: ""                  # a model file; empty for the embedded model
    cell: ""                   # a cell file from `calibrate`; empty for results in pixels alone
    device: auto               # auto, cpu, cuda or torch-cpu
    autostart: true            # false waits for a lifecycle manager

    threshold: 0.0             # lowest score reported; 0 takes the model's own
    classes: ""                # such as [screw, nut]; empty for all
    roi: [0, 0, 0, 0]          # x, y, width, height in pixels; a size of 0 is all
    track: true                # follow parts from frame to frame
    count_line: [0, 0, 0, 0]   # x0, y0, x1, y1 in pixels: count parts as they cross it; zeros, as they appear

    finger_width_m: 0.010      # along the part
    finger_thickness_m: 0.005
    finger_margin_m: 0.001     # kept free between an open finger and the part
    view_width_m: 0.4          # without a cell file: roughly the view's long side, to scale the fingers by

    geometry: guided           # guided, or edges for the published steps alone
    sharpen: auto              # place hulls again on the frame's own pixels: always, never, or auto (cell file or embedded model)
    blur_size: 9
    canny_high: 90.0
    canny_low: 30.0
    closing_size: 17

    reliability: auto          # auto follows the camera; or reliable, or best_effort
    bit_depth: 0               # bits in use in 16-bit pixels; 0 judges each frame by its brightest pixel
    stale_after: 2.0           # seconds without an image before /diagnostics calls the input stale
    max_clock_skew: 0.5        # seconds between an image's stamp and its arrival before /diagnostics warns
