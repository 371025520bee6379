"""GLB files, USD files and plan pictures, as outside programs read them."""

import base64
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy
import pytest
from PIL import Image

MESH_SUFFIXES = {".glb", ".gltf", ".obj", ".dae"}
DATA = "data:application/octet-stream;base64,"

# Run inside Blender, after the import script. It also bends each person's left knee.
LIST_OBJECTS = """
import bpy, json, numpy

def points(item):
    bpy.context.view_layer.update()
    shown = item.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return numpy.array([shown.matrix_world @ vertex.co for vertex in shown.data.vertices])

def describe(item):
    body = item.children[0] if item.type == "ARMATURE" else item
    found = {
        "extras": {key: item[key] for key in item.keys()},
        "matrix": [list(row) for row in item.matrix_world],
        "mesh": body.data and body.data.name,
        "materials": len(body.material_slots),
    }
    if body.data:
        before, back = points(body), numpy.array(item.matrix_world.inverted())
        own = before @ back[:3, :3].T + back[:3, 3]
        found["center"] = list((own.min(axis=0) + own.max(axis=0)) / 2)
    if item.type == "ARMATURE":
        knee = item.pose.bones[item.name + ":left_knee"]
        knee.rotation_quaternion = (0.8, 0.6, 0, 0)
        moved = own[numpy.linalg.norm(points(body) - before, axis=1) > 0.01]
        found["shin"] = list(moved.mean(axis=0))
        found["knee"] = list(knee.head)
    return found

bpy.context.view_layer.update()
with open("objects.json", "w") as file:
    json.dump([describe(item) for item in bpy.data.objects if "id" in item], file)
"""


def yard(corner=(0, 0, 0), count=5):
    x, y, z = corner
    return {
        "version": 1,
        "environment": [
            {"name": "floor", "box": {"min": [x, y, z - 1], "max": [x + 30, y + 20, z]}}
        ],
        "pools": {
            "things": [
                {"builtin": "cone", "scale": {"uniform": [1, 2]}, "ref": "/Game/Cône"},
                {"name": 'a "box"', "box": [0.4, 0.8, 1.2]},
            ]
        },
        "zones": {"yard": {"box": {"min": [x, y, z - 1], "max": [x + 30, y + 20, z + 3]}}},
        "populations": [
            {
                "name": name,
                "pool": "things",
                "zone": "yard",
                "count": count,
                "orientation": "random_euler" if name == "instanced" else "upright_random_yaw",
                "representation": name,
            }
            for name in ("actor", "instanced", "marker")
        ],
    }


def park(shown_as, corner=(0, 0, 0)):
    """People, groups, clusters, and things anchored to placements and to the environment."""
    scene, (x, y, z) = yard(corner), corner
    stall = {"min": [x + 2, y + 2, z], "max": [x + 4, y + 3, z + 1]}
    scene["environment"].append({"name": "stall", "box": stall})
    scene["pools"].update(
        people=[{"person": {"poses": ["stand", "walk", "reach"], "variants": 2}}],
        benches=[{"builtin": "bench"}],
        pallets=[{"builtin": "pallet", "ref": "/Game/Pallet"}],
        cups=[{"name": "cup", "box": [0.1, 0.1, 0.1]}],
        loads=[{"group": "load"}],
    )
    base = {"name": "base", "pool": "pallets", "class": "pallet"}
    scene["groups"] = {"load": [base, {"name": "top", "pool": "cups", "on": "base"}]}
    free = {"zone": "yard", "count": 3}
    populations = [
        {"name": "benches", "pool": "benches", **free},
        {"name": "sitters", "pool": "people", "anchor": "benches", "domain": "seats", "count": 1},
        {"name": "walkers", "pool": "people", **free},
        {"name": "loads", "pool": "loads", **free},
        {
            "name": "cups",
            "pool": "cups",
            "anchor": {"parts": "stall"},
            "domain": "on_top",
            "count": 2,
        },
        {
            "name": "piles",
            "pool": "things",
            "clusters": {"shape": "blob", "count": 2, "radius": 2},
            **free,
        },
    ]
    scene["populations"] = [{**item, "representation": shown_as} for item in populations]
    return scene


PARKS = [park(shown_as) for shown_as in ("actor", "instanced", "marker")]


def awkward_names():
    """With names that USD cannot give a prim, and that differ only in what it cannot."""
    scene = yard()
    names = ["a b", "a_b", "a/b", "9 @Côté@ \\ '箱'", "environment", "models", 'q"""\\']
    scene["environment"][0]["name"] = 'the "floor"'
    scene["pools"]["things"][1]["ref"] = 'C:\\new\\@@@"x".usd'
    scene["populations"] = [
        {**population, "name": name + ending, "class": name, "count": 2}
        for name in names
        for population, ending in zip(scene["populations"], ("", "_0", " "))
    ]
    return scene


def wide_country():
    scene = yard()
    scene["environment"][0]["box"]["max"] = [90_000, 90_000, 0]
    scene["zones"]["yard"]["box"]["max"] = [90_000, 90_000, 3]
    return scene


def every_outside_mesh(data):
    files = sorted(f for f in (data / "scenes").rglob("*") if f.suffix.lower() in MESH_SUFFIXES)
    assert len(files) > 100
    scene = yard()
    scene["pools"] = {f"pool{i}": [{"mesh": str(file)}] for i, file in enumerate(files)}
    rules = {"zone": "yard", "count": 1, "grounding": "pivot", "collision": "disabled"}
    scene["populations"] = [{"name": pool, "pool": pool, **rules} for pool in scene["pools"]]
    return scene


@pytest.fixture
def run(populace, tmp_path):
    def run_scene(scene, write, *options, folder="out"):
        (tmp_path / "scene.json").write_text(json.dumps(scene))
        populace("run", "scene.json", "-o", folder, "--write", write, "--frames", 2, *options)
        return tmp_path / folder

    return run_scene


@pytest.fixture
def validate(root):
    modules = root / "build" / "validator" / "node_modules"
    if not modules.exists():
        pytest.skip("needs the Khronos validator, which ./dev test installs")

    def check(path):
        command = ["node", root / "tools" / "validator" / "validate.js", path]
        environment = {**os.environ, "NODE_PATH": str(modules)}
        result = subprocess.run(command, capture_output=True, text=True, env=environment)
        assert result.returncode == 0, result.stdout + result.stderr

    return check


@pytest.fixture
def read_usd(root):
    """Has usdchecker pass a run's first frame, and returns what OpenUSD finds in it."""
    python = Path(os.environ.get("POPULACE_USD_PYTHON", root / "build/openusd/bin/python"))
    if not python.exists():
        pytest.skip("needs OpenUSD: set POPULACE_USD_PYTHON, or run ./dev test with micromamba")

    def read(folder):
        for tool in ([python.parent / "usdchecker"], [python, root / "tests/cli/read_usd.py"]):
            command = [*tool, folder / "scenes" / "000000.usda"]
            result = subprocess.run(command, capture_output=True, text=True)
            assert result.returncode == 0 and not result.stderr, result.stdout + result.stderr
        return json.loads(result.stdout)

    return read


def first_manifest(folder):
    return json.loads((folder / "manifests" / "000000.json").read_text())


def rotation_matrix(quaternion):
    *axis, w = quaternion
    cross = numpy.cross(numpy.eye(3), axis)
    return numpy.eye(3) + 2 * w * cross + 2 * cross @ cross


def assert_transform(matrix, placement, metres):
    turn = rotation_matrix(placement["rotation"]) * placement["scale"]
    assert matrix[:, :3] == pytest.approx(turn, abs=1e-5)
    assert matrix[:, 3] == pytest.approx(placement["position"], abs=metres)


def tags_of(placement):
    """What an export should say of a manifest's placement."""
    keys = "id index population class asset ref group member anchor supported_by cluster".split()
    tags = {key: placement[key] for key in keys if key in placement}
    if "person" in placement:
        tags.update(person_seed=placement["person"]["seed"], pose=placement["person"]["pose"])
    return tags


@pytest.mark.parametrize("scene", [yard(), yard(count=0), yard((500_000, 4_000_000, 300)), *PARKS])
def test_glb_passes_the_khronos_validator(run, validate, scene):
    validate(run(scene, "glb") / "scenes" / "000000.glb")


def test_every_outside_mesh_passes_the_validator_as_an_asset(run, validate, data):
    scene = every_outside_mesh(data)
    folder = run(scene, "glb")
    assert len(first_manifest(folder)["placements"]) == len(scene["pools"])
    validate(folder / "scenes" / "000000.glb")


@pytest.mark.skipif(not shutil.which("blender"), reason="needs Blender")
@pytest.mark.parametrize("scene", [yard((5000, -3000, 40)), *PARKS[:2]])
def test_blender_puts_every_placement_where_the_manifest_says(run, root, tmp_path, scene):
    folder = run(scene, "glb")
    subprocess.run(
        ["blender", "--background", "--factory-startup", "--python-exit-code", "1"]
        + ["--python", root / "tools" / "blender_import.py", "--python-expr", LIST_OBJECTS]
        + ["--", folder / "scenes" / "000000.glb"],
        cwd=tmp_path,
        check=True,
    )
    objects = json.loads((tmp_path / "objects.json").read_text())
    objects.sort(key=lambda item: item["extras"]["id"])
    placements = first_manifest(folder)["placements"]
    assert len(objects) == len(placements) >= 15
    assert (
        len({item["mesh"] for item in objects if item["extras"]["asset"] == "cone"} - {None}) == 1
    )
    for item, placement in zip(objects, placements):
        if "person_seed" in item["extras"]:
            item["extras"]["person_seed"] = int(item["extras"]["person_seed"])
        assert item["extras"] == tags_of(placement)
        matrix = numpy.array(item["matrix"])[:3]
        assert_transform(matrix, placement, 1e-3)
        assert (item["materials"] == 0) == (placement["representation"] == "marker")
        if item["mesh"]:
            center = matrix @ [*item["center"], 1]
            assert center == pytest.approx(placement["bounds"]["center"], abs=2e-3)
        if "person" in placement and placement["representation"] == "actor":
            # What the left knee moves is on the figure's left, and under that knee.
            assert item["shin"][0] > 0 and item["shin"][2] < item["knee"][2] < 0.7


@pytest.mark.parametrize(
    "scene",
    [
        yard(),
        yard(count=0),
        yard((500_000, 4_000_000, 300)),
        wide_country(),
        awkward_names(),
        *PARKS,
    ],
    ids=["near", "empty", "far", "wide", "names", "actors", "instances", "markers"],
)
def test_openusd_finds_every_placement_where_the_manifest_says(run, read_usd, scene):
    folder = run(scene, "usd")
    found = read_usd(folder)
    placements = first_manifest(folder)["placements"]
    corners = numpy.array([c for item in scene["environment"] for c in item["box"].values()])
    assert found["environment"] == [corners.min(axis=0).tolist(), corners.max(axis=0).tolist()]
    assert len(found["placements"]) == len(placements)
    for item, placement in zip(found["placements"], placements):
        assert item["tags"] == tags_of(placement)
        assert item["labels"] == [placement["class"]]
        assert item["isaac"] == ["class", placement["class"]]
        assert item["name"].startswith(placement["population"] + "_")
        matrix = numpy.array(item["matrix"])[:3]
        assert_transform(matrix, placement, 1e-4)
        shown_as = placement["representation"]
        prim = "SkelRoot" if shown_as == "actor" and "person" in placement else "Xform"
        assert item["type"] == ("PointInstancer" if shown_as == "instanced" else prim)
        assert (item["center"] is None) == (shown_as == "marker")
        if item["center"]:
            center = matrix @ [*item["center"], 1]
            assert center == pytest.approx(placement["bounds"]["center"], abs=1e-3, rel=0)


def textured_scene(folder):
    Image.new("RGB", (2, 2), "teal").save(folder / "côté @1.png")
    (folder / "sign.mtl").write_text("newmtl paint\nmap_Kd côté @1.png\n")
    lines = ["mtllib sign.mtl", "usemtl paint", "v 0 0 0", "v 1 0 0", "v 0 1 1"]
    lines += ["vt 0 0", "vt 1 0", "vt 0 0.75", "f 1/1 2/2 3/3"]
    (folder / "sign.obj").write_text("\n".join(lines))
    scene = yard()
    scene["pools"]["things"] = [{"mesh": "sign.obj"}]
    return scene


def test_usd_frames_share_their_textures_and_can_be_moved(run, read_usd, tmp_path):
    moved = run(textured_scene(tmp_path), "usd").rename(tmp_path / "else where")
    (image,) = moved.glob("scenes/shared/*.png")
    assert image.read_bytes() == (tmp_path / "côté @1.png").read_bytes()
    textures = read_usd(moved)["textures"]
    assert textures == [{"file": str(image), "feeds": ["diffuseColor"]}] * 6


def test_usd_text_refers_to_the_shared_files(run, tmp_path):
    scenes = run(textured_scene(tmp_path), "glb,usd") / "scenes"
    (layer,) = scenes.glob("shared/*.usda")
    assert "primvars:st = [(0,0),(1,0),(0,0.75)]" in layer.read_text()
    for name in ("000000.usda", "000001.usda"):
        text = (scenes / name).read_text()
        assert text.startswith("#usda 1.0\n") and 'upAxis = "Z"' in text
        assert text.count(f"@./shared/{layer.name}@") == 6
        assert "int64[] ids = [6,7,8,9,10]" in text


@pytest.mark.parametrize("cutoff", [0, 0.25])
def test_usd_blends_no_material_that_is_cut_out(run, tmp_path, cutoff):
    points = numpy.array([[0, 0, 0], [1, 0, 0], [0, 1, 1]], "<f4").tobytes()
    faint = {"baseColorFactor": [1, 1, 1, 0.5]}
    leaf = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": faint, "alphaMode": "MASK", "alphaCutoff": cutoff}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": DATA + base64.b64encode(points).decode()}],
    }
    (tmp_path / "leaf.gltf").write_text(json.dumps(leaf))
    scene = yard(count=0)
    scene["environment"].append({"mesh": "leaf.gltf"})
    text = (run(scene, "usd") / "scenes/000000.usda").read_text()
    assert ("opacity = 0.5" in text) == ("opacityThreshold = 0.25" in text) == (cutoff > 0)


def test_a_usd_run_that_fails_at_once_leaves_no_shared_files(populace, tmp_path):
    scene = textured_scene(tmp_path)
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "manifests").write_text("")
    (tmp_path / "scene.json").write_text(json.dumps(scene))
    populace("run", "scene.json", "-o", "out", "--write", "usd", status=2)
    assert not (tmp_path / "out" / "scenes").exists()


def test_every_outside_mesh_passes_openusd_as_an_asset(run, read_usd, data):
    scene = every_outside_mesh(data)
    found = read_usd(run(scene, "usd"))
    assert len(found["placements"]) == len(scene["pools"])
    assert found["textures"] and all(texture["file"] for texture in found["textures"])


def test_plan_is_a_picture_with_a_colour_for_each_class(run):
    with Image.open(run(yard(count=20), "plan") / "plans" / "000000.png") as image:
        assert image.mode == "RGB" and 1200 <= max(image.size) <= 1600
        pixels = numpy.asarray(image, dtype=int)[:, : image.width * 3 // 4]  # Less the legend.
    for colour in ((240, 138, 36), (47, 128, 208), (47, 161, 90)):
        assert (abs(pixels - colour).max(axis=2) < 24).sum() > 500


def test_exports_do_not_depend_on_threads(run):
    one, two = (run(yard(), "plan,glb,usd", "--threads", n, folder=f"out{n}") for n in (1, 2))
    for name in ("plans/000001.png", "scenes/000001.glb", "scenes/000001.usda"):
        assert (one / name).read_bytes() == (two / name).read_bytes()
