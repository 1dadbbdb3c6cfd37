"""Print the megabytes that these packages and all that they require take in this environment."""

import sys
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement


def main() -> None:
    waiting, seen, files = [Requirement(name) for name in sys.argv[1:]], set(), set[Path]()
    while waiting:
        package = distribution((wanted := waiting.pop()).name)
        if (key := (package.name, *sorted(wanted.extras))) not in seen:
            seen.add(key)
            files |= {Path(file.locate()).resolve() for file in package.files or ()}
            for each in map(Requirement, package.requires or ()):
                if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in ("", *wanted.extras)):
                    waiting.append(each)
    if "part_locator" in sys.argv:  # An editable install does not list its files.
        files |= set((Path(__file__).resolve().parents[2] / "part_locator").rglob("*"))
    print(sum(file.stat().st_size for file in files if file.is_file()) / 1e6)


if __name__ == "__main__":
    main()
