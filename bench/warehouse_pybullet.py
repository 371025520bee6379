"""The warehouse workload as a pybullet script, on rays and closest points.

python warehouse_pybullet.py WAREHOUSE.glb FRAMES
"""

import math
import sys
from pathlib import Path

import numpy
import pybullet
from warehouse_mesh import Primitive, read_primitives
from warehouse_peer import DROP_HEIGHT, HALF_SIZE, measure


def add_body(primitives: list[Primitive]) -> int:
    corners = numpy.concatenate([primitive.points[primitive.indices] for primitive in primitives])
    shape = pybullet.createCollisionShape(
        pybullet.GEOM_MESH, vertices=corners.tolist(), indices=list(range(len(corners)))
    )
    return int(pybullet.createMultiBody(baseCollisionShapeIndex=shape))


def main(path: str, frames: str) -> None:
    pybullet.connect(pybullet.DIRECT)
    # Two bodies, so that one ray and one query of closest points answer for an attempt.
    primitives = list(read_primitives(Path(path)))
    floor = add_body([each for each in primitives if each.name.startswith("Ground")])
    rest = add_body([each for each in primitives if not each.name.startswith("Ground")])
    box = pybullet.createCollisionShape(pybullet.GEOM_BOX, halfExtents=HALF_SIZE)

    def floor_height(x: float, y: float) -> float | None:
        [(body, _, _, point, _)] = pybullet.rayTest((x, y, DROP_HEIGHT), (x, y, -1))
        return float(point[2]) if body == floor else None

    def cuts_environment(x: float, y: float, z: float, cosine: float, sine: float) -> bool:
        half_yaw = math.atan2(sine, cosine) / 2
        return bool(
            pybullet.getClosestPoints(
                -1,
                rest,
                0,
                collisionShapeA=box,
                collisionShapePositionA=(x, y, z + HALF_SIZE[2]),
                collisionShapeOrientationA=(0, 0, math.sin(half_yaw), math.cos(half_yaw)),
            )
        )

    measure(int(frames), floor_height, cuts_environment)


main(*sys.argv[1:])
