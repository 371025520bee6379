"""Cameras, lights and tints in GLB and USD files, and frames that Cycles renders again."""

import json
import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import PROGRAM
from pictures import Shot
from PIL import Image
from pytest import approx
from scenes import FLOOR, block, box_zone, scene
from test_cameras import every_view, project
from test_exports import first_manifest, read_usd, rotation_matrix, validate  # noqa: F401

needs_blender = pytest.mark.skipif(not shutil.which("blender"), reason="needs Blender")
Z_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
FAR = [500_000, 4_000_000, 300]


def far_away():
    def moved(*point):
        return np.add(point, FAR).tolist()

    description = scene(
        [{**FLOOR, "position": FAR}], zone=box_zone(moved(0, 0, -1), moved(9, 9, 3)), count=3
    )
    description["cameras"] = [{"name": "9 a.b", "position": moved(-3, -4, 5), "look_at": "area"}]
    spot = {"name": 'a "spot"', "position": moved(1, 2, 6), "cone": 180, "radius": 0}
    description["lights"] = {"lamps": [spot]}
    return description


def in_front_of(camera):
    points = [[0, 0, 5, 1], [1, 0.5, 4, 1], [-2, 1, 9, 1]]
    return (points @ np.linalg.inv(camera["world_to_camera"]).T)[:, :3]


@pytest.mark.parametrize("description", [every_view(), far_away()], ids=["all", "far"])
def test_glb_carries_cameras_and_lights(shoot, validate, description):  # noqa: F811
    folder = shoot(description, "glb")
    validate(folder / "scenes/000000.glb")
    data, manifest = (folder / "scenes/000000.glb").read_bytes(), first_manifest(folder)
    document = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])
    nodes = {node["name"]: node for node in document["nodes"]}

    def pose(name):
        place = np.add(nodes["populace"]["translation"], nodes[name]["translation"])
        return Z_UP @ rotation_matrix(nodes[name]["rotation"]), Z_UP @ place

    assert len(document["cameras"]) == len(manifest["cameras"])
    for camera in manifest["cameras"]:
        axes, eye = pose(camera["name"])
        lens = document["cameras"][nodes[camera["name"]]["camera"]]["perspective"]
        middle = nodes[camera["name"]]["extras"]["principal_point"]
        for point in in_front_of(camera):
            x, y, z = (point - eye) @ axes
            seen = np.array([x / lens["aspectRatio"], -y]) / (-z * np.tan(lens["yfov"] / 2))
            assert middle + seen * camera["size"] / 2 == approx(project(camera, point), abs=1e-3)
    look, lights = manifest["look"], document["extensions"]["KHR_lights_punctual"]["lights"]
    assert [light["color"] for light in lights] == [
        light["color"] for light in [look["sun"], *look["lamps"]]
    ]
    assert pose("sun")[0][:, 2] == approx(look["sun"]["direction"])
    for lamp in look["lamps"]:
        axes, place = pose(lamp["name"])
        assert place == approx(lamp["position"], abs=1e-6)
        assert -axes[:, 2] == approx(lamp.get("direction", [0, 0, -1]))
    tags = {
        node["extras"].get("part"): node["extras"] for node in nodes.values() if "extras" in node
    }
    for part in manifest.get("parts", []):
        assert tags[part["name"]] == {
            "id": part["id"],
            "class": part["class"],
            "part": part["name"],
        }


@pytest.mark.parametrize("description", [every_view(), far_away()], ids=["all", "far"])
def test_usd_carries_cameras_and_lights(shoot, root, read_usd, description):  # noqa: F811
    description["environment"][0]["color"] = [1, 1, 1]
    description.setdefault("looks", {"tints": [{"materials": "floor", "brightness": 0.3}]})
    folder = shoot(description, "usd")
    manifest = first_manifest(folder)
    assert [item["tags"]["id"] for item in read_usd(folder)["placements"]] == [
        item["id"] for item in manifest["placements"] + manifest.get("parts", [])
    ]
    python = os.environ.get("POPULACE_USD_PYTHON", root / "build/openusd/bin/python")
    script = root / "tests/cli/read_usd_view.py"
    found = json.loads(subprocess.check_output([python, script, folder / "scenes/000000.usda"]))
    assert list(found["cameras"]) == [camera["name"] for camera in manifest["cameras"]]
    assert found["films"] == approx([0.036] * len(manifest["cameras"]))
    for camera in manifest["cameras"]:
        for point in in_front_of(camera):
            x, y, _, w = np.dot(found["cameras"][camera["name"]], [*point, 1])
            pixel = (1 + np.array([x, -y]) / w) / 2 * camera["size"] - 0.5
            assert pixel == approx(project(camera, point), abs=1e-3)
    look, lights = manifest["look"], found["lights"]
    assert list(lights) == ["sun", "sky", *(lamp["name"] for lamp in look["lamps"])]
    assert np.negative(lights["sun"]["direction"]) == approx(look["sun"]["direction"])
    for lamp in look["lamps"]:
        for key, value in {"direction": [0, 0, -1], **lamp}.items():
            assert lights[lamp["name"]].get(key, value) == approx(value, abs=1e-6)
    (floor,) = [color for path, color in found["colors"].items() if "/floor/" in path]
    assert floor == approx(look["tints"][0]["factor"])


def blender(script, *arguments, status=0):
    command = ["blender", "--background", "--factory-startup", "--python-exit-code", "1"]
    command += ["--python", script, "--", *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stderr


def compare_with_cycles(folder, frame=0):
    """The IoU of each object above 500 pixels, and the share of each depth image that agrees."""
    result = folder.parent / "passes.npz"
    blender(Path(__file__).parent / "cycles_passes.py", folder / f"scenes/{frame:06}.glb", result)
    overlaps, agreements = [], []
    for name, passes in np.load(result).items():
        shot, ids, depth = Shot(folder, name, frame), passes[..., 0], passes[..., 1]
        mask = shot.mask
        for number in set(mask.ravel()).union(ids.ravel()) - {0}:
            ours, theirs = mask == number, ids == number
            if max(ours.sum(), theirs.sum()) > 500:
                overlaps.append((ours & theirs).sum() / (ours | theirs).sum())
        agreements.append(np.mean(np.abs(np.where(depth < 1e9, depth, 0) - shot.depth) < 1e-3))
    return overlaps, agreements


def leaf(folder):
    """An upright square, whose texture is clear but for a ring."""
    y, x = np.mgrid[-1:1:64j, -1:1:64j]
    alpha = np.clip(1 - 5 * np.abs(np.hypot(x - 0.1, y) - 0.6), 0, 0.8) * 300
    pixels = np.dstack([np.full((64, 64, 3), [40, 160, 60]), alpha])
    Image.fromarray(pixels.astype("u1")).save(folder / "leaf.png")
    (folder / "leaf.mtl").write_text("newmtl leaf\nmap_Kd leaf.png\nmap_d leaf.png\n")
    corners = "v -1 0 0\nv 1 0 0\nv 1 0 2\nv -1 0 2\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    (folder / "leaf.obj").write_text(f"mtllib leaf.mtl\n{corners}usemtl leaf\nf 1/1 2/2 3/3 4/4\n")
    return {"mesh": "leaf.obj", "up": "z"}


@needs_blender
def test_masks_and_depth_agree_with_cycles(shoot, tmp_path, body):
    kind, options = body
    wear = {"hard_hat": {"class": "helmet"}, "safety_vest": {"class": "vest"}}
    description = scene(
        [FLOOR, {"builtin": "shelf", "position": [2, 5, 0], "class": "rack"}],
        [{"builtin": "drum"}, {"builtin": "cone"}, {"builtin": "chair"}],
        box_zone([0, 0, -1], [4, 4, 2]),
        before=[
            {"name": "crew", "pool": "crew", "count": 2},
            {"name": "leaves", "pool": "leaves", "count": 1, "orientation": "preserve"},
        ],
        count=5,
        representation="instanced",
    )
    description["pools"]["crew"] = [{"person": {"body": kind, "poses": "walk", "wear": wear}}]
    description["pools"]["leaves"] = [leaf(tmp_path)]
    lens = {"size": [300, 400], "intrinsics": {"fx": 400, "fy": 360, "cx": 130, "cy": 230.5}}
    description["cameras"] = [
        {"name": "wide", "position": [2, -3, 2.5], "look_at": [2, 2, 1], "size": [480, 270]},
        {"name": "odd", "position": [6, -1, 2], "look_at": [2, 2, 1], "roll": 15, **lens},
    ]
    overlaps, agreements = compare_with_cycles(shoot(description, "glb,masks,depth", more=options))
    assert len(overlaps) >= 12 and min(overlaps) >= 0.98
    assert len(agreements) == 2 and min(agreements) > 0.995


@needs_blender
def test_cycles_gives_the_picture_the_same_light(shoot, root, tmp_path):
    dark, lamp = {"sun": False, "sky": False}, {"position": [0, -2, 3], "color": "#ffc080"}
    kinds = {
        "sun": {"sky": False},
        "sky": {"sun": False},
        "lamp": {**dark, "lamps": [lamp]},
        "spot": {**dark, "lamps": [{**lamp, "cone": 90}]},
    }
    description = {
        "version": 1,
        "environment": [FLOOR, block("cube", [-1, -1, 0], [0, 0, 1], color="#3060c0")],
        "looks": {"exposure": 0.5, "tints": [{"materials": "floor", "color": "#ffe0c0"}]},
        "render": {"quality": "bounced"},
    }
    camera = {"position": [1, -4, 3], "look_at": [0, -1, 0], "size": [64, 48]}
    folders = [
        shoot({**description, "lights": lights, "cameras": [{**camera, "name": name}]}, "rgb,glb")
        for name, lights in kinds.items()
    ]
    frames, output = [folder / "scenes/000000.glb" for folder in folders], tmp_path / "cycles"
    blender(root / "tools/blender_render.py", *frames, "-o", output, "--samples", "32")
    for name, folder in zip(kinds, folders):
        paths = (path / f"000000_{name}.png" for path in (folder / "images", output))
        ours, theirs = (np.array(Image.open(path).reduce(4), float) for path in paths)
        assert ours.std(axis=(0, 1)).max() > 15 and np.abs(ours - theirs).mean() < 5, name


@needs_blender
def test_the_manuals_commands_render_every_image_again(root, tmp_path):
    manual = (root / "docs/cameras.md").read_text()
    text = re.search(r"```yaml\n(.*?)```", manual, re.S)[1].replace("count: 3,", "size: [64, 36],")
    (tmp_path / "scene.yaml").write_text(text.replace("[640, 480]", "[9, 16]"))
    (tmp_path / "tools").symlink_to(root / "tools")
    commands = "".join(re.findall(r"```sh\n(.*?)```", (root / "docs/engines.md").read_text(), re.S))
    environment = {**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    subprocess.run(["sh", "-ec", commands], cwd=tmp_path, env=environment, check=True)
    ours, theirs = (
        {path.name: Image.open(path).size for path in tmp_path.glob(f"{folder}/*")}
        for folder in ("data/images", "cycles")
    )
    assert len(ours) == 2 and theirs == ours and (tmp_path / "frame.blend").exists()


@needs_blender
def test_the_script_says_what_a_frame_lacks(shoot, root, tmp_path):
    frame = shoot(scene(count=1), "glb") / "scenes/000000.glb"
    message = blender(root / "tools/blender_render.py", frame, "-o", tmp_path, status=2)
    assert "has no cameras" in message
    frame.write_bytes(frame.read_bytes().replace(b'"version": 1,', b'"version": 9,'))
    assert "newer Populace" in blender(root / "tools/blender_import.py", frame, status=2)
