"""Which files are meshes. This needs none of the libraries that rendering does."""

from collections import defaultdict
from pathlib import Path

from part_locator.datasets.folder import LABEL_SUFFIXES
from part_locator.errors import PartLocatorError
from part_locator.sources.pictures import PICTURE_SUFFIXES, list_files

MESH_SUFFIXES = {".stl", ".obj", ".ply"}
_OTHER_CAD_SUFFIXES = {".step", ".stp", ".iges", ".igs", ".3mf", ".sldprt", ".ipt", ".f3d", ".fcstd"}


def holds_meshes(path: Path) -> bool:
    """Whether `path` stands for meshes. Where pictures lie with labels, it is a labelled set, meshes or not."""
    cad = MESH_SUFFIXES | _OTHER_CAD_SUFFIXES
    if not path.is_dir():
        return path.suffix.lower() in cad
    stems = defaultdict(set)
    for file in list_files(path, cad | PICTURE_SUFFIXES | LABEL_SUFFIXES):
        if not any(name.endswith(".runs") for name in file.parts[len(path.parts) :]):  # Where `train` keeps renders.
            stems[file.suffix.lower()].add(file.stem)
    pictures = {stem for suffix in PICTURE_SUFFIXES for stem in stems[suffix]}
    is_labelled = pictures & stems[".txt"] or (pictures and stems[".xml"] | stems[".json"])
    return any(stems[suffix] for suffix in cad) and not is_labelled


def find_meshes(path: Path) -> list[Path]:
    """The file itself, or those in the folder. A CAD file that has no mesh is an error, as its class would be lost."""
    if not path.exists():
        raise PartLocatorError(f"{path}: no such file or folder")
    files = list_files(path, MESH_SUFFIXES | _OTHER_CAD_SUFFIXES) if path.is_dir() else [path]
    meshes = [file for file in files if file.suffix.lower() in MESH_SUFFIXES]
    stems = {mesh.stem for mesh in meshes}
    if unmeshed := next((file for file in files if file.stem not in stems), None):
        raise PartLocatorError(f"{unmeshed}: is no mesh; export it as STL, OBJ or PLY")
    if not meshes:
        raise PartLocatorError(f"{path}: holds no STL, OBJ or PLY file")
    return meshes
