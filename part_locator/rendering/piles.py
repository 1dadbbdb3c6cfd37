"""Let solids fall on each other, in MuJoCo."""

from collections.abc import Sequence

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from part_locator.rendering.solids import Placed

# With the usual part one unit long, in a gravity of 10.
STEP_S, STEPS = 0.012, 220
DRAG = 2.5  # A second. It stands in for the rolling friction that stops round parts.


def settle(dropped: Sequence[Placed]) -> list[Placed]:
    """Where each comes to rest."""
    unit = float(np.median([each.scale * each.solid.size for each in dropped]))
    spec = mujoco.MjSpec()
    spec.option.timestep, spec.option.iterations = STEP_S, 8
    spec.option.disableflags |= mujoco.mjtDisableBit.mjDSBL_MULTICCD
    spec.default.geom.solref, spec.default.geom.friction = [2 * STEP_S, 1], [0.5, 0, 0]
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=[0, 0, 1])
    names: dict[int, str] = {}
    for each in dropped:
        quaternion = np.roll(Rotation.from_matrix(each.rotation).as_quat(), 1)
        body = spec.worldbody.add_body(pos=each.position / unit, quat=quaternion)
        body.add_freejoint()
        for piece in each.solid.pieces:
            if id(piece) not in names:
                names[id(piece)] = name = str(len(names))
                spec.add_mesh(name=name, uservert=(piece * each.scale / unit).ravel())
            body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=names[id(piece)])
    model = spec.compile()
    model.dof_damping[:] = DRAG * model.dof_M0
    data = mujoco.MjData(model)
    mujoco.mj_step(model, data, STEPS)
    poses = zip(dropped, data.xmat[1:].reshape(-1, 3, 3).copy(), data.xpos[1:] * unit, strict=True)
    return [each._replace(rotation=rotation, position=position) for each, rotation, position in poses]
