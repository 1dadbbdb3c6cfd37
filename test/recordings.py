"""Image messages and bags, made without ROS."""

import numpy as np
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_typestore

ROS1, ROS2 = get_typestore(Stores.ROS1_NOETIC), get_typestore(Stores.ROS2_HUMBLE)


def image_fields(pixels, encoding, padding=0, big_endian=False):
    rows = pixels.astype(pixels.dtype.newbyteorder(">" if big_endian else "<")).reshape(len(pixels), -1).view(np.uint8)
    rows = np.pad(rows, ((0, 0), (0, padding)), constant_values=255)
    size = {"height": pixels.shape[0], "width": pixels.shape[1], "step": rows.shape[1]}
    return size | {"encoding": encoding, "is_bigendian": int(big_endian), "data": rows.ravel()}


def write_bag(path, kind, frames):
    """`kind` is ros1, mcap or sqlite3. `frames` are (topic, image fields); frame n has the stamp n + 1 seconds."""
    store, name = (ROS1 if kind == "ros1" else ROS2), "sensor_msgs/msg/Image"
    if kind == "ros1":
        writer, serialize, extra = rosbag1.Writer(path), store.serialize_ros1, {"seq": 0}
    else:
        writer = rosbag2.Writer(path, version=9, storage_plugin=rosbag2.StoragePlugin[kind.upper()])
        serialize, extra = store.serialize_cdr, {}
    with writer:
        connections = {topic: writer.add_connection(topic, name, typestore=store) for topic in dict(frames)}
        for second, (topic, fields) in enumerate(frames, 1):
            stamp = store.types["builtin_interfaces/msg/Time"](second, 0)
            header = store.types["std_msgs/msg/Header"](stamp=stamp, frame_id="camera", **extra)
            writer.write(
                connections[topic], second * 10**9, serialize(store.types[name](header=header, **fields), name)
            )
    return path
