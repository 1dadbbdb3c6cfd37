"""A user's STL, OBJ and PLY files, one class each."""

import codecs
import io
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import trimesh

from part_locator.datasets.formats.sheets import tidy_name
from part_locator.errors import PartLocatorError, blaming
from part_locator.rendering.catalogue import OwnParts
from part_locator.rendering.finding import find_meshes
from part_locator.rendering.shapes.lathe import Mesh, Shape
from part_locator.rendering.solids import Solid

MAX_BYTES, MAX_TRIANGLES = 100 << 20, 2_000_000
MAX_CLASSES = 200
MAX_SIZE_RATIO = 20  # Beyond it, no frame shows the smallest part and the largest at once.
DRAWN_TRIANGLES = 8000
MAX_OPEN_SHARE = 0.05
MIN_THICKNESS = 1e-4  # Of its length.

_log = logging.getLogger(__name__)


def read_parts(paths: Sequence[Path]) -> OwnParts:
    """From files, or folders of them. They must share one unit, since size can tell classes apart."""
    files: dict[str, Path] = {}
    for file in (file for path in paths for file in find_meshes(path)):
        if (twin := files.setdefault(tidy_name(file.stem), file)) != file:
            raise PartLocatorError(f"{twin} and {file} would both be the class {file.stem!r}; rename or remove one")
    if len(files) > MAX_CLASSES:
        raise PartLocatorError(f"{len(files)} meshes are more than the limit of {MAX_CLASSES}")
    solids = {name: _read_solid(file) for name, file in files.items()}
    by_size = sorted(solids, key=lambda name: solids[name].size)
    if solids[by_size[-1]].size > MAX_SIZE_RATIO * solids[by_size[0]].size:
        small, large = (f"{files[name]} is {solids[name].size:.3g} long" for name in (by_size[0], by_size[-1]))
        raise PartLocatorError(f"{large} and {small}, over {MAX_SIZE_RATIO} times less; export all in one unit")
    _log.info("lengths in the meshes' unit: %s", ", ".join(f"{name} {each.size:.3g}" for name, each in solids.items()))
    return OwnParts(solids)


def _read_solid(file: Path) -> Solid:
    with blaming(file):
        mesh = _read_mesh(file)
        # Tolerances are absolute, so the work is done at a length of about 1, whatever the unit and the origin.
        length = mesh.extents.max()
        if not length or (spreads := np.linalg.eigvalsh(np.cov(mesh.vertices.T)))[0] <= MIN_THICKNESS**2 * spreads[2]:
            raise PartLocatorError("is flat; export the part as a solid, with its thickness")
        mesh = trimesh.Trimesh((mesh.vertices - mesh.bounds.mean(0)) / length, mesh.faces)
        # The faces of a closed surface, taken as vectors, add up to nothing.
        if not mesh.is_watertight and np.linalg.norm(mesh.area_faces @ mesh.face_normals) > MAX_OPEN_SHARE * mesh.area:
            raise PartLocatorError("much of its surface is missing; the file is cut short, or holds no solid")
        if len(mesh.faces) > DRAWN_TRIANGLES:
            mesh = mesh.simplify_quadric_decimation(face_count=DRAWN_TRIANGLES)
        return Solid(Shape([Mesh(mesh.vertices, mesh.faces)]), length)


def _read_mesh(file: Path) -> trimesh.Trimesh:
    if not (size := file.stat().st_size):
        raise PartLocatorError("is empty")
    if size > MAX_BYTES:
        raise PartLocatorError(f"is larger than the limit of {MAX_BYTES >> 20} MB; export it more coarsely")
    # With no path, it opens no other file.
    kind, content = file.suffix[1:].lower(), io.BytesIO(file.read_bytes().removeprefix(codecs.BOM_UTF8))
    try:
        mesh = trimesh.load_mesh(content, kind, process=False, skip_materials=True)
        triangles = np.asarray(mesh.triangles)
    except Exception as error:  # The parsers raise whatever they run into.
        raise PartLocatorError(f"is no {kind.upper()} file, or a damaged one ({error})") from error
    if not len(triangles):
        raise PartLocatorError(f"holds no triangles; it is cut short, a point cloud, or no {kind.upper()} file")
    if len(triangles) > MAX_TRIANGLES:
        raise PartLocatorError(f"has more than the limit of {MAX_TRIANGLES:,} triangles; export it more coarsely")
    if not np.isfinite(triangles).all():
        raise PartLocatorError("has a coordinate that is not a finite number")
    mesh.remove_unreferenced_vertices()
    return mesh
