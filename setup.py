from pathlib import Path
from xml.etree import ElementTree

from setuptools import find_packages, setup

ROOT = Path(__file__).resolve().parent
MANIFEST = ElementTree.parse(ROOT / "package.xml")


def requirements(name):
    lines = (ROOT / "requirements" / f"{name}.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


setup(
    name="part_locator",
    version=MANIFEST.findtext("version"),
    description=MANIFEST.findtext("description"),
    license="Apache-2.0",
    python_requires=">=3.10",
    packages=find_packages(include=["part_locator", "part_locator.*"]),
    package_data={"part_locator": ["py.typed", "assets/*.*", "networks/presets/*.yaml", "reports/templates/*"]},
    install_requires=[*requirements("base"), "opencv-python-headless>=4.5.4"],
    extras_require={
        "torch": ["torch>=2.4", "safetensors"],
        "train": requirements("train"),
        "render": requirements("render"),
    },
    entry_points={
        "console_scripts": ["part-locator = part_locator.cli:main", "part-locator-node = part_locator.ros.main:main"]
    },
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/part_locator"]),
        ("share/part_locator", ["package.xml"]),
        ("share/part_locator/launch", ["launch/locator.launch.py"]),
        ("share/part_locator/config", [f"config/{file.name}" for file in sorted((ROOT / "config").iterdir())]),
        ("lib/part_locator", ["scripts/locator"]),
    ],
)
