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


def info_fields(camera):
    fx, fy, cx, cy = camera.pinhole
    matrices = {
        "k": [fx, 0, cx, 0, fy, cy, 0, 0, 1],
        "r": np.eye(3).ravel(),
        "p": [fx, 0, cx, 0, 0, fy, cy, 0, 0, 0, 1, 0],
    }
    arrays = {name: np.array(values, float) for name, values in (matrices | {"d": camera.distortion}).items()}
    size = dict(zip(("width", "height"), camera.image_size, strict=True))
    return arrays | size | {"distortion_model": camera.distortion_model, "binning_x": 0, "binning_y": 0}


def write_bag(path, kind, frames, stamps=None, compress=False):
    """`kind` is ros1, mcap or sqlite3. `frames` are (topic, fields of an Image or a CameraInfo).

    Frame n is recorded at n + 1 seconds, which is also its stamp unless `stamps` are given.
    """
    store = ROS1 if kind == "ros1" else ROS2
    if kind == "ros1":
        writer, serialize, extra = rosbag1.Writer(path), store.serialize_ros1, {"seq": 0}
        if compress:
            writer.set_compression(writer.CompressionFormat.LZ4)
    else:
        writer = rosbag2.Writer(path, version=9, storage_plugin=rosbag2.StoragePlugin[kind.upper()])
        serialize, extra = store.serialize_cdr, {}
        if compress:
            writer.set_compression(rosbag2.CompressionMode.STORAGE, rosbag2.CompressionFormat.ZSTD)
    names = {topic: f"sensor_msgs/msg/{'CameraInfo' if 'k' in fields else 'Image'}" for topic, fields in frames}
    with writer:
        connections = {topic: writer.add_connection(topic, name, typestore=store) for topic, name in names.items()}
        for second, (topic, fields) in enumerate(frames, 1):
            stamp_ns = round(1e9 * (second if stamps is None else stamps[second - 1]))
            stamp = store.types["builtin_interfaces/msg/Time"](*divmod(stamp_ns, 10**9))
            header = store.types["std_msgs/msg/Header"](stamp=stamp, frame_id="camera", **extra)
            roi = {"roi": store.types["sensor_msgs/msg/RegionOfInterest"](0, 0, 0, 0, False)} if "k" in fields else {}
            message = store.types[names[topic]](header=header, **fields, **roi)
            writer.write(connections[topic], second * 10**9, serialize(message, names[topic]))
    return path
