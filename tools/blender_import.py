"""Imports a frame's GLB file into Blender, with an object for every instance.

    blender --python tools/blender_import.py -- FRAME.glb [--recenter] [--save FRAME.blend]

Blender 3.4 ignores EXT_mesh_gpu_instancing. So the instances are first turned into plain nodes
with their ids, which Blender imports as linked duplicates. Cameras get what glTF cannot say of
their lenses, and lights their strength in Blender's units. Other scripts may call `import_frame`.
"""

import argparse
import json
import math
import struct
import sys
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy

FORMAT_VERSION = 1
INSTANCING = "EXT_mesh_gpu_instancing"
WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}
# What each instance may have of its own, with the value that stands for none.
COLUMNS = {"index": -1, "anchor": 0, "supported_by": 0, "cluster": -1}
COLUMNS |= {"hard_hat_id": 0, "safety_vest_id": 0}

Json = dict[str, Any]


def root_of(document: Json) -> Any:
    return document["nodes"][document["scenes"][0]["nodes"][0]]


def read_glb(path: Path) -> tuple[Json, bytes]:
    """The JSON, and the binary chunk with its header."""
    data = path.read_bytes()
    if len(data) < 20 or struct.unpack_from("<4sII", data) != (b"glTF", 2, len(data)):
        raise ValueError("it is not a whole GLB file")
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    document: Json = json.loads(data[20:end])
    if not document.get("asset", {}).get("generator", "").startswith("Populace"):
        raise ValueError("Populace did not write it; use File > Import > glTF 2.0")
    if root_of(document)["extras"].get("version", 1) > FORMAT_VERSION:
        raise ValueError("it was made by a newer Populace; use the script that came with that")
    return document, data[end:]


def write_glb(path: Path, document: Json, chunk: bytes) -> None:
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    size = 20 + len(text) + len(chunk)
    path.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, size, len(text), b"JSON") + text + chunk)


def read_floats(document: Json, chunk: bytes, index: int) -> list[list[float]]:
    accessor = document["accessors"][index]
    start = 8 + document["bufferViews"][accessor["bufferView"]]["byteOffset"]
    shape = (accessor["count"], WIDTHS[accessor["type"]])
    values = numpy.frombuffer(chunk, "<f4", shape[0] * shape[1], start)
    return list(values.reshape(shape).tolist())


def expand_instances(document: Json, chunk: bytes) -> None:
    """Gives each instance a child node like an actor's."""
    nodes = document["nodes"]
    for batch in [node for node in nodes if INSTANCING in node.get("extensions", {})]:
        attributes = batch.pop("extensions")[INSTANCING]["attributes"]
        columns = {name: read_floats(document, chunk, at) for name, at in attributes.items()}
        mesh, shared = batch.pop("mesh"), batch.pop("extras")
        parts = shared.pop("parts", [])
        batch["children"] = list(range(len(nodes), len(nodes) + len(columns["_ID"])))
        for row, (identity,) in enumerate(columns["_ID"]):
            extras = {**shared, "id": int(identity)}
            for key, none in COLUMNS.items():
                value = (
                    int(columns[f"_{key.upper()}"][row][0])
                    if f"_{key.upper()}" in columns
                    else none
                )
                if value != none:
                    extras[key] = parts[-value - 1] if value < 0 else value
            name = f"{shared['population']}_{extras.get('index', 'instance')}"
            name += f"_{shared['member']}" if "member" in shared else ""
            node = {key: columns[key.upper()][row] for key in ("translation", "rotation", "scale")}
            nodes.append({**node, "name": name, "mesh": mesh, "extras": extras})
    used = document.pop("extensionsUsed", [])
    if others := [name for name in used if name != INSTANCING]:
        document["extensionsUsed"] = others


def spell_out_large_numbers(document: Json) -> None:
    """Blender's whole numbers end at 2^31, and seeds go beyond."""
    for node in document["nodes"]:
        for key, value in node.get("extras", {}).items():
            if isinstance(value, int) and value >= 2**31:
                node["extras"][key] = str(value)


def note_cutoffs(document: Json) -> None:
    """Gives each material that is cut out the alpha at which Populace's images cut it."""
    for material in document.get("materials", []):
        if material.get("alphaMode", "OPAQUE") != "OPAQUE":
            material["extras"] = {"alpha_cutoff": float(material.get("alphaCutoff", 0.5))}


def fit_lens(camera: Any) -> None:
    (width, height), (fx, fy) = camera["size"], camera["focal_length"]
    cx, cy = camera["principal_point"]
    lens = camera.data
    lens.sensor_fit, lens.lens_unit = "HORIZONTAL", "MILLIMETERS"
    # Blender's lenses begin at 1 mm, so a very wide one needs a larger sensor.
    lens.sensor_width = max(36, width / fx)
    lens.lens = fx * lens.sensor_width / width
    lens.shift_x = ((width - 1) / 2 - cx) / width
    lens.shift_y = (cy - (height - 1) / 2) * (fx / fy) / width


def use_camera(camera: Any) -> None:
    """Makes it the scene's camera. The image's size and its pixels' shape belong to the scene."""
    scene, (fx, fy) = bpy.context.scene, camera["focal_length"]
    scene.camera = camera
    scene.render.resolution_x, scene.render.resolution_y = map(int, camera["size"])
    scene.render.resolution_percentage = 100
    scene.render.pixel_aspect_x, scene.render.pixel_aspect_y = max(fy / fx, 1), max(fx / fy, 1)


def fit_light(item: Any) -> None:
    light = item.data
    if light.type == "SUN":
        light.energy, light.angle = math.pi * item["strength"], math.radians(item["angle"])
    else:
        light.energy, light.shadow_soft_size = 4 * math.pi**2 * item["strength"], item["radius"]
    if light.type == "SPOT":
        light.spot_blend = 0.3
    item.visible_camera = False


def import_frame(path: Path | str, recenter: bool = False) -> list[Any]:
    """Adds the frame to the open scene, and returns its cameras, of which the first is in use.

    `recenter` leaves out the offset of the local origin.
    """
    path = Path(path)
    document, chunk = read_glb(path)
    expand_instances(document, chunk)
    spell_out_large_numbers(document)
    note_cutoffs(document)
    if recenter:
        root = root_of(document)
        x, up, back = root.pop("translation")
        root["extras"]["local_origin"] = [float(x), float(-back), float(up)]
    # Blender 3.4's importer uses a name that NumPy 1.24 removed.
    vars(numpy).setdefault("bool", bool)
    before = set(bpy.data.objects)
    with tempfile.TemporaryDirectory() as folder:
        expanded = Path(folder) / path.name
        write_glb(expanded, document, chunk)
        bpy.ops.import_scene.gltf(filepath=str(expanded))
    added = [item for item in bpy.data.objects if item not in before]
    for item in added:
        if item.type == "LIGHT":
            fit_light(item)
    cameras = [item for item in added if item.type == "CAMERA"]
    for camera in cameras:
        fit_lens(camera)
    if cameras:
        use_camera(cameras[0])
    return cameras


def main() -> None:
    parser = argparse.ArgumentParser(prog="blender --python blender_import.py --")
    parser.add_argument("frame", type=Path, help="a GLB file that Populace wrote")
    parser.add_argument(
        "--recenter", action="store_true", help="move a distant scene to the origin"
    )
    parser.add_argument("--save", type=Path, metavar="FILE.blend", help="save the result")
    options = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else [])
    if not bpy.data.filepath:  # The start-up scene, with its cube.
        for item in [item for item in bpy.data.objects if item.type == "MESH"]:
            bpy.data.objects.remove(item)
    start_up = [] if bpy.data.filepath else list(bpy.data.objects)
    try:
        if import_frame(options.frame, options.recenter):
            for item in start_up:  # Its camera and lamp, in whose place the frame has its own.
                bpy.data.objects.remove(item)
    except (OSError, ValueError) as error:
        parser.error(f"cannot import {options.frame}: {error}")
    if options.save:
        bpy.ops.wm.save_as_mainfile(filepath=str(options.save.resolve()))


if __name__ == "__main__":
    main()
