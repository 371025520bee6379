"""Reads as much of glTF as the warehouse uses, for pybullet, which reads none."""

import json
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy

Y_UP_TO_Z_UP = numpy.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])


@dataclass
class Primitive:
    name: str
    points: Any
    normals: Any
    texture_coordinates: Any
    indices: Any
    png: bytes


def read_primitives(path: Path) -> Iterator[Primitive]:
    data = path.read_bytes()
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    document = json.loads(data[20:end])

    def view_of(item: Any) -> bytes:
        view = document["bufferViews"][item["bufferView"]]
        return data[end + 8 + view["byteOffset"] :][: view["byteLength"]]

    def array(index: int, kind: str, width: int) -> Any:
        accessor = document["accessors"][index]
        values = numpy.frombuffer(view_of(accessor), kind, accessor["count"] * width)
        return values.reshape(-1, width)

    for node in document["nodes"]:
        for primitive in document["meshes"][node["mesh"]]["primitives"]:
            attributes = primitive["attributes"]
            material = document["materials"][primitive["material"]]["pbrMetallicRoughness"]
            texture = document["textures"][material["baseColorTexture"]["index"]]
            yield Primitive(
                node["name"],
                (array(attributes["POSITION"], "<f4", 3) + node.get("translation", 0))
                @ Y_UP_TO_Z_UP,
                array(attributes["NORMAL"], "<f4", 3) @ Y_UP_TO_Z_UP,
                array(attributes["TEXCOORD_0"], "<f4", 2) * (1, -1) + (0, 1),
                array(primitive["indices"], "<u2", 1).ravel(),
                view_of(document["images"][texture["source"]]),
            )
