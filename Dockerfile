# The node on ROS 2 Jazzy, for CPUs. It follows the README's steps for a robot. See docs/node.md.
FROM ros:jazzy-ros-base
SHELL ["/bin/bash", "-c"]
WORKDIR /workspace

COPY . src/part_locator
RUN ln -s part_locator/part_locator_msgs src/ \
    && apt-get update \
    && apt-get install -y --no-install-recommends python3-venv \
    && rosdep update --rosdistro "$ROS_DISTRO" \
    && rosdep install --from-paths src --ignore-src -y \
    && rm -rf /var/lib/apt/lists/*

RUN source "/opt/ros/$ROS_DISTRO/setup.bash" \
    && python3 -m venv --system-site-packages .venv && source .venv/bin/activate \
    && python -c 'import numpy; print(f"numpy=={numpy.__version__}")' > .venv/keep.txt \
    && pip install --no-cache-dir -r src/part_locator/requirements/base.txt -c .venv/keep.txt \
    && python -m colcon build \
    && rm -rf build log

ENTRYPOINT ["/bin/bash", "-c", "source /workspace/install/setup.bash && exec \"$@\"", "--"]
CMD ["ros2", "launch", "part_locator", "locator.launch.py"]
