import select
import signal
import subprocess
import sys

import cv2

from part_locator.ros.images import encode_image

from processes import ROOT, run, run_cli


def test_the_demo_prints_six_classes_on_a_moving_belt_and_saves_a_picture(tmp_path):
    result = run_cli("demo", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    last_frame = result.stdout.split("frame 45")[1]
    assert {"screw", "nut", "washer", "gear", "gear_shaft", "bearing"} <= set(last_frame.split())
    assert last_frame.count("240 px/s") >= 6
    assert cv2.imread(str(tmp_path / "part-locator-demo.jpg")).shape == (480, 640, 3)


def test_the_demo_takes_a_users_pictures_around_a_bad_one(picture, tmp_path):
    (tmp_path / "bad.png").touch()
    cv2.imwrite(str(tmp_path / "mine.png"), picture[:400])
    result = run_cli("demo", tmp_path, cwd=tmp_path)
    assert "bad.png" in result.stderr
    assert "mine.png" in result.stdout
    assert cv2.imread(str(tmp_path / "part-locator-demo.jpg")).shape == (400, 640, 3)


def test_the_example_planner_picks_a_part(running, picture):
    command = [sys.executable, ROOT / "examples/grasp_planner.py", "--ros-args", "-r", f"__ns:={running.namespace}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as planner:
        try:
            # The planner hears nothing until the node has found it, so the camera keeps going.
            for _ in range(100):
                running.ask(encode_image(picture, running.header()))
                if select.select([planner.stdout], [], [], 0.3)[0]:
                    break
        finally:
            planner.send_signal(signal.SIGINT)
        assert planner.communicate(timeout=30)[0].startswith("pick the ")


def test_missing_messages_come_with_the_cure():
    hidden = "import sys; sys.modules['part_locator_msgs'] = None; from part_locator.ros.main import main; main()"
    assert "ln -s part_locator/part_locator_msgs src/" in run(sys.executable, "-c", hidden).stderr
