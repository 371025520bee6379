"""`people -o`: people as 3D files, read by the Khronos validator, Blender and OpenUSD."""

import json
import math
import os
import re
import shlex
import shutil
import subprocess

import numpy as np
import pytest
from pytest import approx
from skins import Glb, matrix_of
from test_exports import validate  # noqa: F401

# Run inside Blender: the posed height of each person, and how far a turned thigh moves the mesh.
BEND = """
import bpy, json, numpy, sys
vars(numpy).setdefault("bool", bool)
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=sys.argv[-1])
def points(armature):
    (body,) = [item for item in armature.children if item.type == "MESH"]
    posed = body.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return numpy.array([posed.matrix_world @ vertex.co for vertex in posed.data.vertices])
found = []
for armature in [item for item in bpy.data.objects if item.type == "ARMATURE"]:
    before = points(armature)
    (thigh,) = [bone for bone in armature.pose.bones if bone.name.endswith("thigh_l")]
    thigh.rotation_quaternion = (0.7071, 0.7071, 0, 0)
    moved = numpy.linalg.norm(points(armature) - before, axis=1) > 0.01
    heights = before[:, 2]
    found.append([len(armature.data.bones), heights.min(), heights.max(), heights[moved].max(),
                  heights[moved].min()])
print("FOUND", json.dumps(found))
"""

READ_USD = """
import json, sys
from pxr import Usd, UsdGeom, UsdSkel
stage = Usd.Stage.Open(sys.argv[1])
people = [prim for prim in stage.Traverse() if prim.IsA(UsdSkel.Root)]
boxes = UsdGeom.BBoxCache(Usd.TimeCode.Default(), ["default"])
print(json.dumps([[json.loads(prim.GetAttribute("populace:person").Get()),
                   boxes.ComputeWorldBound(prim).ComputeAlignedRange().GetSize()[2]
                   * UsdGeom.GetStageMetersPerUnit(stage)] for prim in people]))
"""


@pytest.fixture
def library(data):
    return ["--assets", data / "makehuman"]


@pytest.fixture
def records(populace):
    def run(*arguments):
        lines = populace("people", "--json", *arguments).stdout.splitlines()
        return [json.loads(line) for line in lines]

    return run


@pytest.fixture
def preset(populace, tmp_path):
    """Saves `adults` with some of its sections' keys changed."""

    def save(**sections):
        changed = json.loads(populace("people", "--preset", "adults", "--print-preset").stdout)
        for name, keys in sections.items():
            changed[name].update(keys)
        (tmp_path / "mine.json").write_text(json.dumps(changed))
        return ["--preset", "mine.json"]

    return save


def people_in(path):
    return [node for node in Glb(path).json["nodes"] if "person" in node.get("extras", {})]


def test_the_examples_of_the_docs_run(populace, root, data, tmp_path, validate):  # noqa: F811
    text = (root / "docs/people-export.md").read_text()
    environment = {**os.environ, "POPULACE_ASSETS": str(data / "makehuman")}
    for command in text.split("```sh\n")[1].split("```")[0].splitlines():
        populace(*shlex.split(command)[1:], env=environment)
    models = sorted(tmp_path.glob("crew/*.glb"))
    assert len(models) == 3 and (tmp_path / "crew.usda").exists()
    for path in (tmp_path / "person.glb", models[0]):
        validate(path)
    assert "mixamorig:Hips" in [node["name"] for node in Glb(models[0]).json["nodes"]]


def test_defaults_are_named(populace, tmp_path):
    warnings = populace("people", "--seed", 1, "-o", "a.glb").stderr
    assert "'adults' is used" in warnings and "the bodies are mannequins" in warnings
    stated = ["--preset", "adults", "--body", "mannequin"]
    assert populace("people", "--seed", 1, *stated, "-o", "é b.GLB").stderr == ""
    assert (tmp_path / "a.glb").read_bytes() == (tmp_path / "é b.GLB").read_bytes()


@pytest.mark.parametrize("unit, scale", [("METER", 1), ("DECIMETER", 10)])
def test_a_batch_is_the_samplers_and_stands_where_it_says(records, preset, tmp_path, unit, scale):
    given = preset(creation={"scale_factor": unit}, batch={"strategy": "RANDOM", "count": 4})
    given += ["--batch", "--seed", 7, "--conditions", "worker-tied"]
    drawn, written = records(*given), records(*given, "-o", "new/crowd.glb")
    nodes = people_in(tmp_path / "new/crowd.glb")
    assert len(drawn) == 4
    for person, record, node in zip(drawn, written, nodes, strict=True):
        assert record.pop("file") == "new/crowd.glb" and record["pose"] == "rest"
        assert person.items() <= record.items()
        place = record.pop("placement")
        assert json.loads(node["extras"]["person"]) == record
        assert node["extras"]["prompt"] == person["prompt"]
        (x, y, _), turn = place["location"], place["rotation_z"]
        assert node["translation"] == approx([scale * x, 0, -scale * y])
        assert node["scale"] == [scale] * 3
        assert matrix_of(node)[:3, 0] == approx([math.cos(turn), 0, -math.sin(turn)])


def test_each_file_of_a_folder_is_that_of_its_seed_alone(populace, records, tmp_path):
    given = ["--pose", "walk", "--pose", "sit", "--wear", "hard_hat"]
    people = records(*given, "--seed", 3, "--count", 20, "--threads", 3, "-o", "crew")
    assert [person["file"] for person in people] == [
        f"crew/{index:06}_{person['seed']}.glb" for index, person in enumerate(people)
    ]
    assert {person["pose"] for person in people} == {"walk", "sit"}
    populace("people", *given, "--seed", people[0]["seed"], "--threads", 1, "-o", "one.glb")
    assert (tmp_path / "one.glb").read_bytes() == (tmp_path / people[0]["file"]).read_bytes()
    [last] = people_in(tmp_path / people[-1]["file"])
    assert last["translation"] == [0, 0, 0] and last["name"] == "people_0"


def test_any_seed_is_kept(records):
    for seed in (-5, 10**300):
        [record] = records("--seed", seed, "--format", "usd", "-o", "out.d/")
        assert record["seed"] == seed and re.fullmatch(
            r"out.d/000000_\d{1,20}.usda", record["file"]
        )


def test_the_rig_is_the_presets_unless_one_is_named(populace, preset, library, data, tmp_path):
    given = ["people", "--seed", 2, *library, *preset(creation={"rig": "cmu_mb"}), "-o", "a.glb"]
    for option, rig in (([], "cmu_mb"), (["--rig", "game_engine"], "game_engine")):
        populace(*given, *option)
        document = Glb(tmp_path / "a.glb").json
        bones = json.loads(next(data.glob(f"makehuman/mpfb/rigs/**/rig.{rig}.json")).read_text())
        names = {document["nodes"][joint]["name"] for joint in document["skins"][0]["joints"]}
        assert names - {"armature"} == set(bones.get("bones", bones))
    populace(*given, "--rig", "none")
    assert "skins" not in Glb(tmp_path / "a.glb").json


def test_what_only_blender_can_do_is_named_once(populace, preset, library):
    creation = {"rig": "rigify.human", "mask_helpers": False, "add_subdiv_modifier": True}
    given = preset(creation=creation, assets={"skin": {"enabled": True, "skin_type": "LAYERED"}})
    lines = populace("people", *given, *library, "--count", 2, "-o", "a.glb").stderr.splitlines()
    assert sum("rigify" in line.lower() for line in lines) == 1
    [line] = [line for line in lines if "LAYERED" in line]
    assert "mask_helpers" in line and "add_subdiv_modifier" in line


def test_a_scene_stays_in_metres_and_says_so(populace, preset, tmp_path):
    preset(creation={"scale_factor": "CENTIMETER"})
    (tmp_path / "a.yaml").write_text("{version: 1, pools: {a: [person: {preset: mine.json}]}}")
    assert "a scene is in metres" in populace("check", "a.yaml").stderr


def test_a_clip_becomes_an_animation(records, data, tmp_path, validate):  # noqa: F811
    clip = data / "scenes/motion/accad/Male1_B3_Walk.bvh"
    [record] = records("--seed", 1, "--pose", clip, "--animate", "-o", "a.glb")
    assert record["pose"] == clip.name and record["moment"] >= 0
    assert len(Glb(tmp_path / "a.glb").json["animations"]) == 1
    validate(tmp_path / "a.glb")


@pytest.mark.skipif(not shutil.which("blender"), reason="needs Blender")
def test_blender_finds_working_armatures(records, preset, library, tmp_path):
    given = preset(creation={"scale_factor": "DECIMETER"})
    people = records(*given, *library, "--seed", 4, "--count", 2, "--pose", "stand", "-o", "a.glb")
    command = ["blender", "--background", "--factory-startup", "--python-exit-code", "1"]
    command += ["--python-expr", BEND, "--", tmp_path / "a.glb"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found = json.loads(output.split("FOUND")[1].splitlines()[0])
    for person, (bones, *heights) in zip(people, found, strict=True):
        floor, top, highest_moved, lowest_moved = np.array(heights) / (10 * person["stature"])
        assert bones == 53 and floor == approx(0, abs=1e-3) and 0.96 < top < 1.08
        assert lowest_moved < 0.01 and 0.45 < highest_moved < 0.7


def test_openusd_finds_people_of_their_own_size(records, preset, library, root, tmp_path):
    python = root / "build/openusd/bin/python"
    if not python.exists():
        pytest.skip("needs OpenUSD, which ./dev test installs with micromamba")
    given = [*preset(creation={"scale_factor": "CENTIMETER"}), *library, "--proxy", "proxy741"]
    [record] = records(*given, "--seed", 4, "-o", "out/a.usd")
    subprocess.run([python.parent / "usdchecker", tmp_path / "out/a.usd"], check=True)
    output = subprocess.check_output([python, "-c", READ_USD, tmp_path / "out/a.usd"])
    [[found, metres]] = json.loads(output)
    assert {**found, "file": "out/a.usd"} == record
    assert metres == approx(record["stature"], abs=0.1)
    assert list(tmp_path.glob("out/shared/*.png"))


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("--rig mixamo", "--rig is for 3D files"),
        ("--pose walk -o a.json", "--pose is for 3D files"),
        ("-o a.usdz", "end the name in .glb or .usda"),
        ("-o a.glb --format usd", "not a name for the format 'usd'"),
        ("-o a --format fbx", "no format 'fbx'"),
        ("-o a.glb --print-preset", "ends in .json"),
        ("-o a.glb --count 0", "nobody"),
        ("-o a.glb --count 501", "a file holds up to 500"),
        ("-o a --count 1000000000000", "too many"),
        ("-o a.glb --body manequin", "did you mean 'mannequin'"),
        ("-o a.glb --body makehuman", "install MPFB"),
        ("-o a.glb --rig mixamo", "install MPFB"),
        ("-o a.glb --assets .", "install MPFB"),
        ("-o a.glb --body mannequin --rig mixamo", "its own joints"),
        ("-o a --pose wlak", "did you mean 'walk'"),
        ("-o a --pose gone.bvh", "gone.bvh"),
        ("-o a.glb --animate", "a BVH clip"),
        ("-o a.glb --wear hardhat", "did you mean 'hard_hat'"),
        ("-o a.glb --wear hard_hat,hard_hat", "listed twice"),
    ],
)
def test_bad_input_writes_nothing(populace, tmp_path, arguments, message):
    assert message in populace("people", *arguments.split(), status=2).stderr
    assert not list(tmp_path.iterdir())
