# Redmon and Farhadi, 2017: Darknet-19 and a passthrough, under one head.
activation: leaky
anchors_per_head: 5
direct: true
multi_scale: 1.3
layers:
  # Darknet-19
  - {block: conv, channels: 32, size: 3}
  - {block: pool}
  - {block: conv, channels: 64, size: 3}
  - {block: pool}
  - {block: conv, channels: 128, size: 3}
  - {block: conv, channels: 64}
  - {block: conv, channels: 128, size: 3, name: c2}
  - {block: pool}
  - {block: conv, channels: 256, size: 3}
  - {block: conv, channels: 128}
  - {block: conv, channels: 256, size: 3, name: c3}
  - {block: pool}
  - {block: conv, channels: 512, size: 3}
  - {block: convs, channels: 256, repeats: 1}
  - {block: conv, channels: 512, size: 3, name: c4}
  - {block: pool}
  - {block: conv, channels: 1024, size: 3}
  - {block: convs, channels: 512, repeats: 1}
  - {block: conv, channels: 1024, size: 3, name: c5}
  # The finer features pass through to the head
  - {block: conv, channels: 1024, size: 3}
  - {block: conv, channels: 1024, size: 3, name: p5}
  - {block: conv, channels: 64, inputs: [c4]}
  - {block: passthrough}
  - {block: conv, channels: 1024, size: 3, inputs: [previous, p5]}
  - {block: head}
