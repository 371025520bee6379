"""The images workload on pybullet's TinyRenderer.

python images_pybullet.py WAREHOUSE.glb RUN FIRST_IMAGE.npz
"""

import math
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy
import pybullet
from images_peer import BOX_COLOR, EYE, FIELD_OF_VIEW, HEIGHT, SUN, TARGET, WIDTH, measure
from warehouse_mesh import read_primitives
from warehouse_peer import BOXES, HALF_SIZE

NEAR, FAR = 0.1, 100.0


def load_warehouse(path: Path, folder: Path) -> None:
    """Makes a body for each primitive."""
    textures: dict[bytes, int] = {}
    for primitive in read_primitives(path):
        if primitive.png not in textures:
            file = folder / f"{len(textures)}.png"
            file.write_bytes(primitive.png)
            textures[primitive.png] = pybullet.loadTexture(str(file))
        shape = pybullet.createVisualShape(
            pybullet.GEOM_MESH,
            vertices=primitive.points.tolist(),
            normals=primitive.normals.tolist(),
            uvs=primitive.texture_coordinates.tolist(),
            indices=primitive.indices.tolist(),
            rgbaColor=(1, 1, 1, 1),
        )
        body = pybullet.createMultiBody(baseVisualShapeIndex=shape)
        pybullet.changeVisualShape(body, -1, textureUniqueId=textures[primitive.png])


def main(mesh: str, run: str, first_image: str) -> None:
    pybullet.connect(pybullet.DIRECT)
    assert pybullet.isNumpyEnabled()  # Without it, each pixel becomes a Python object.
    box = pybullet.createVisualShape(
        pybullet.GEOM_BOX, halfExtents=HALF_SIZE, rgbaColor=(*BOX_COLOR, 1)
    )
    boxes = [pybullet.createMultiBody(baseVisualShapeIndex=box) for _ in range(BOXES)]
    with tempfile.TemporaryDirectory() as folder:
        load_warehouse(Path(mesh), Path(folder))
    upright = 2 * math.atan(math.tan(math.radians(FIELD_OF_VIEW / 2)) * HEIGHT / WIDTH)
    view = pybullet.computeViewMatrix(EYE, TARGET, (0, 0, 1))
    lens = pybullet.computeProjectionMatrixFOV(math.degrees(upright), WIDTH / HEIGHT, NEAR, FAR)
    buffers: list[Any] = []

    def move(placement: Any) -> None:
        pybullet.resetBasePositionAndOrientation(
            boxes[placement["id"] - 1], placement["bounds"]["center"], placement["rotation"]
        )

    def render() -> None:
        buffers[:] = pybullet.getCameraImage(
            WIDTH, HEIGHT, view, lens, SUN, shadow=0, renderer=pybullet.ER_TINY_RENDERER
        )[2:]

    measure(Path(run), move, render)
    color, depth, bodies = buffers
    numpy.savez(
        first_image,
        color=color[..., :3] / 255,
        depth=numpy.where(bodies >= 0, FAR * NEAR / (FAR - (FAR - NEAR) * depth), 0),
        ids=numpy.where(bodies < BOXES, bodies + 1, 0),
    )


main(*sys.argv[1:])
