"""Poses and clips on mannequins and MakeHuman bodies, as their exports show them."""

import itertools
import json
import re
from collections import Counter

import actors
import numpy as np
import pytest
from pytest import approx
from scenes import box_zone, column, corners, placed, scene, turned
from skins import Glb

BONES = [
    (side + start, side + end)
    for side in ("left_", "right_")
    for start, end in [
        ("shoulder", "elbow"),
        ("elbow", "wrist"),
        ("hip", "knee"),
        ("knee", "ankle"),
    ]
]
BUILT_IN = ["stand", "walk", "sit", "crouch", "reach"]
LAST = (actors.FRAMES - 1) * actors.FRAME_TIME


def people(count=1, rules=None, **settings):
    pool = [{"person": {"preset": "adults", **settings}}]
    return scene(pool=pool, zone=box_zone([0, 0, -1], [40, 40, 3]), count=count, **(rules or {}))


def crowd(*descriptions):
    """The populations of several scenes that `people` made, in one."""
    pools = {f"p{n}": one["pools"]["things"] for n, one in enumerate(descriptions)}
    rules = [{**one["populations"][0], "name": n, "pool": n} for n, one in zip(pools, descriptions)]
    return {**descriptions[0], "pools": pools, "populations": rules}


@pytest.fixture
def run(populace, tmp_path, request):
    """Runs and verifies one frame, with the library if it needs one. Returns its folder."""
    numbers = itertools.count()

    def run_scene(description, write="glb", library=False):
        text = json.dumps(description)
        (tmp_path / "scene.json").write_text(text)
        folder, options = tmp_path / f"run{next(numbers)}", []
        if library or '"makehuman"' in text:
            options = ["--assets", request.getfixturevalue("data") / "makehuman"]
        populace("run", "scene.json", "-o", folder, "--write", write, *options)
        populace("verify", folder)
        return folder

    return run_scene


@pytest.fixture
def refusal(populace, tmp_path):
    def check(description, *options):
        (tmp_path / "scene.json").write_text(json.dumps(description))
        return populace("check", "scene.json", *options, status=2).stderr

    return check


def manifest_of(folder):
    return json.loads((folder / "manifests/000000.json").read_text())


def shown(folder):
    """Pairs of a person in the GLB file and their placement."""
    placements = manifest_of(folder)["placements"]
    return [(one, placements[one.id - 1]) for one in Glb(folder / "scenes/000000.glb").people]


def degrees_between(one, other):
    cosine = np.dot(one, other) / np.linalg.norm(one) / np.linalg.norm(other)
    return np.degrees(np.arccos(np.clip(cosine, -1, 1)))


def assert_follows(places, frame, within=3):
    turns, actor = actors.pose(frame)
    for start, end in BONES:
        error = degrees_between(places[end] - places[start], actor[end] - actor[start])
        assert error < within, (start, error)
    assert degrees_between(places["left_ear"] - places["right_ear"], turns["head"][:, 0]) < within


def assert_as_placed(person, placement):
    """The skinned mesh stands on the floor, and fills the placement's bounds."""
    points = person.points()
    low, high = points.min(axis=0), points.max(axis=0)
    assert (high - low) / 2 == approx(placement["bounds"]["half_extents"], abs=1e-4)
    center = placement["position"] + turned(placement, (high + low) / 2)
    assert center == approx(placement["bounds"]["center"], abs=1e-4)
    assert low[2] == approx(0, abs=1e-4)


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"naming": "unreal", "up": "z", "unit": 1, "order": "XYZ", "heading": -60},
        {"naming": "biped", "unit": 0.0254, "order": "ZYX", "askew": True},
        {"naming": "poser", "order": "YZX", "heading": 180},
        {"naming": "biovision", "up": "z", "unit": 0.001, "order": "YXZ", "askew": True},
        {"naming": "acclaim", "unit": 0.056, "order": "XZY"},
    ],
    ids=lambda style: style.get("naming", "mixamo"),
)
def test_a_clip_is_read_whatever_its_names_units_and_axes(run, tmp_path, style):
    (tmp_path / "act.bvh").write_text(actors.write(**style))
    [(person, placement)] = shown(run(people(poses={"clip": "act.bvh", "moment": LAST})))
    assert placement["person"]["pose"] == "act.bvh" and placement["person"]["moment"] == LAST
    assert_follows(person.places(), actors.FRAMES - 1)
    assert_as_placed(person, placement)
    sole = person.joints()["left_ankle"]
    assert sole[:3, 1] == approx([0, -1, 0], abs=0.03), "the standing foot is flat"


def test_every_rig_takes_clips_and_built_in_poses(run, data, tmp_path):
    (tmp_path / "act.bvh").write_text(actors.write())
    rigs = ["game_engine", "default", "mixamo", "cmu_mb"]
    poses = [{"clip": "act.bvh", "moment": LAST}, "sit"]
    entries = [people(body="makehuman", rig=rig, poses=pose) for rig in rigs for pose in poses]
    pairs = shown(run(crowd(*entries)))
    assert len(pairs) == len(entries)
    for rig, (actor, placement), (sitter, seated) in zip(rigs, pairs[::2], pairs[1::2]):
        assert_follows(actor.places(), actors.FRAMES - 1)
        assert_as_placed(actor, placement)
        assert_as_placed(sitter, seated)
        places = sitter.places()
        assert degrees_between(places["left_knee"] - places["left_hip"], [0, -1, 0]) < 20
        bones = json.loads((data / f"makehuman/mpfb/rigs/standard/rig.{rig}.json").read_text())
        assert set(bones.get("bones", bones)) <= set(places)
        at_rest = actor.points(at_rest=True)
        assert np.ptp(at_rest[:, 2]) == approx(placement["person"]["stature"], abs=0.15)
        assert at_rest[:, 0].max() == approx(-at_rest[:, 0].min(), abs=0.03), "an A-pose"

        # The face's keypoints are at its surface, and the left ones on its left.
        places, points = actor.places(), actor.points()
        left = actors.pose(actors.FRAMES - 1)[0]["head"][:, 0]
        face = [places[name] for name in "right_ear right_eye nose left_eye left_ear".split()]
        assert (np.diff(np.dot(face, left)) > 0.015).all()
        assert max(np.linalg.norm(points - place, axis=1).min() for place in face) < 0.01


def test_makehuman_people_have_both_feet_down_and_take_seats(run):
    anyone = {"body": "makehuman", "preset": "default"}
    seated = people(3, {"anchor": "benches", "domain": "seats"}, **anyone)
    description = crowd(seated, *(people(2, poses=pose, **anyone) for pose in BUILT_IN))
    description["pools"]["benches"] = [{"builtin": "bench"}]
    description["populations"][0]["count"] = 1
    description["populations"].append(
        {"name": "benches", "pool": "benches", "zone": "area", "count": 3}
    )
    pairs = shown(run(description))
    assert len(pairs) == 13
    for person, placement in pairs:
        if placement["population"] == "p0":
            assert placement["person"]["pose"] == "sit"
            assert -1e-9 < corners(placement)[:, 2].min() < 0.2
            # A bench's seat is 0.45 m high.
            assert 0.48 < placement["position"][2] + person.places()["left_hip"][2] < 0.58
            continue
        assert_as_placed(person, placement)
        points, places = person.points(), person.places()
        low = points[points[:, 2] < 0.004]
        left, right = (
            np.linalg.norm(low - places[f"{s}_ankle"], axis=1) for s in ("left", "right")
        )
        assert (left < right).any() and (right < left).any(), placement["person"]["pose"]


def test_library_poses_fit_mannequins_and_rigs(run):
    bodies = [{}, {"body": "makehuman"}, {"body": "makehuman", "rig": "default"}]
    names = ["t-pose", "tpose", "sit01"]
    pairs = shown(run(crowd(*(people(poses=name, **body) for body in bodies for name in names))))
    assert len(pairs) == 9
    for person, placement in pairs:
        assert "moment" not in placement["person"]
        assert_as_placed(person, placement)
        places, points = person.places(), person.points()
        if placement["person"]["pose"] == "sit01":
            # On the ground, and not held above it by the hand that it leans on.
            hips = (places["left_hip"] + places["right_hip"]) / 2
            assert points[np.linalg.norm(points - hips, axis=1) < 0.2, 2].min() < 0.035
            continue
        for side, sign in (("left_", 1), ("right_", -1)):
            arm = places[side + "wrist"] - places[side + "shoulder"]
            assert degrees_between(arm, [sign, 0, 0]) < 12


def test_instanced_people_come_from_their_variants_on_any_threads(populace, data, tmp_path):
    (tmp_path / "act.bvh").write_text(actors.write())
    settings = {"body": "makehuman", "poses": ["walk", "act.bvh"]}
    many = people(30, {"representation": "instanced"}, variants=3, **settings)
    (tmp_path / "scene.json").write_text(json.dumps(crowd(many, people(2, **settings))))
    found = []
    for threads, write in ((1, "manifest"), (3, "glb")):
        options = ["--frames", 3, "--threads", threads, "--write", write]
        populace("run", "scene.json", "-o", write, "--assets", data / "makehuman", *options)
        found.append([path.read_text() for path in sorted(tmp_path.glob(write + "/manifests/*"))])
    assert found[0] == found[1]
    drawn = [one["person"] for one in placed(list(map(json.loads, found[0])), "p0")]
    assert len(drawn) == 90
    assert len({(one["seed"], one["pose"], one.get("moment")) for one in drawn}) == 3
    document = Glb(tmp_path / "glb/scenes/000000.glb").json
    assert len(document["skins"]) == 2 and len(document["meshes"]) == 1 + 3 + 2


def test_patterns_share_their_weight(run, tmp_path):
    for name in ("a b.bvh", "Ç.BVH", "notes.txt"):
        (tmp_path / name).write_text(actors.write())
    poses = [
        {"pose": "stand", "weight": 2},
        {"clip": "*"},
        "standing0?",
        {"pose": "sit", "weight": 0},
    ]
    folder = run(people(200, poses=poses), "manifest", library=True)
    drawn = Counter(person["pose"] for person in column([manifest_of(folder)], "person"))
    assert set(drawn) == {"stand", "a b.bvh", "Ç.BVH", *(f"standing0{n}" for n in range(1, 7))}
    # Within three and a half standard deviations.
    assert drawn["stand"] == approx(100, abs=25)
    assert drawn["a b.bvh"] + drawn["Ç.BVH"] == approx(50, abs=22)


def test_an_opening_t_pose_is_never_drawn(run, tmp_path):
    (tmp_path / "act.bvh").write_text(actors.write(opening=True))
    folder = run(people(30, poses={"clip": "act.bvh", "moment": [0, 0.15]}), "manifest")
    assert {one["moment"] for one in column([manifest_of(folder)], "person")} == {0.05, 0.1, 0.15}


def test_verify_notices_another_moment_and_a_changed_clip(run, populace, tmp_path):
    (tmp_path / "act.bvh").write_text(actors.write())
    folder = run(people(poses={"clip": "act.bvh", "moment": 0.1}), "manifest")
    path = folder / "manifests/000000.json"
    text = path.read_text()
    path.write_text(re.sub(r'"moment": ?0.1', '"moment": 0.2', text))
    assert "at 0.2 s is not among" in populace("verify", folder, status=1).stdout
    path.write_text(text)
    (tmp_path / "act.bvh").write_text(actors.write(heading=0))
    assert "act.bvh: this asset has changed" in populace("verify", folder, status=2).stderr


def test_unknown_joints_are_asked_for_and_can_be_stated(run, refusal, tmp_path):
    (tmp_path / "act.bvh").write_text(actors.write("french"), encoding="utf-8")
    assert "which are head, left_upper_arm" in refusal(people(poses="act.bvh"))
    parts = "upper_arm shoulder,forearm elbow,hand wrist,thigh hip,shin knee,foot ankle".split(",")
    joints = {"head": "tête"}
    for side, (role, joint) in itertools.product(("left_", "right_"), map(str.split, parts)):
        joints[side + role] = actors.name_in("french", side + joint)
    clip = {"clip": "act.bvh", "moment": LAST, "up": "y", "joints": joints}
    [(person, _)] = shown(run(people(poses=clip)))
    assert_follows(person.places(), actors.FRAMES - 1)
    joints["left_hand"] = "mian g"
    assert "did you mean 'main g'" in refusal(people(poses=clip))


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("HIERARCHY", "»<html>", "expected HIERARCHY"),
        ("OFFSET 0.000000", "OFFSET »0,5", "with a decimal point"),
        ("OFFSET 0.000000", "OFFSET »nan", "found 'nan'"),
        ("CHANNELS 3", "CHANNELS »9", "0 to 6 channels"),
        ("Xposition", "»Xscale", "such as Xposition"),
        ("}\nMOTION", "»MOTION", "or '}'"),
        ("MOTION", "»}\nMOTION", "MOTION after the last"),
        ("Frames: 21", "Frames: »99999", "holds 21"),
        ("Frames: 21", "Frames: »0", "from 1 up"),
        ("Time: 0.05", "Time: »0", "such as 0.0333"),
        ("0.05\n", "0.05\n»1 2 3\n", "has 3 numbers"),
    ],
)
def test_a_broken_clip_is_shown_with_its_place(refusal, tmp_path, old, new, words):
    marked = actors.write().replace(old, new, 1)
    lines = marked[: marked.index("»")].split("\n")
    (tmp_path / "act.bvh").write_text(marked.replace("»", ""))
    message = refusal(people(poses="act.bvh"))
    assert message.startswith("scene.json:1:") and words in message
    assert f"act.bvh:{len(lines)}:{len(lines[-1]) + 1}: " in message


def test_cut_and_endless_clips_are_refused(refusal, tmp_path):
    text = actors.write()
    for broken in [text[:size] for size in range(0, len(text) - 20, 997)]:
        (tmp_path / "act.bvh").write_text(broken)
        assert "act.bvh:" in refusal(people(poses="act.bvh"))
    (tmp_path / "act.bvh").write_text("HIERARCHY ROOT a {" + " JOINT b {" * 100_000)
    assert "more than 2,000 joints" in refusal(people(poses="act.bvh"))


def test_a_clip_as_other_programs_save_it_is_the_same(run, tmp_path):
    text, found = actors.write(), []
    untidy = text.replace("\n{", "{").replace("Frames:", "frames :").replace("ROOT", "Root")
    for saved in (text, "\ufeff" + untidy.replace("\n", " \r\n\r\n\t"), text.replace("\n", "\r")):
        (tmp_path / "act.bvh").write_bytes(saved.encode())
        found.append(manifest_of(run(people(3, poses="act.bvh"), "manifest")))
    assert found[0] == found[1] == found[2]


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"body": "makehuman"}, "--assets"),
        ({"poses": "standing01"}, "need --assets"),
        ({"poses": "gone.bvh"}, "gone.bvh"),
        ({"poses": "gone/*.bvh"}, "no BVH file"),
        ({"poses": {"clip": "act.bvh", "moment": 20}}, "lasts 1.000 s"),
        ({"poses": {"pose": "stand", "moment": 1}}, "for a 'clip'"),
        ({"poses": {"pose": "stand", "weight": 0}}, "every weight is 0"),
        ({"rig": "mixamo"}, "add 'body: makehuman'"),
    ],
)
def test_mistakes_in_a_pool_are_explained(refusal, tmp_path, settings, words):
    (tmp_path / "act.bvh").write_text(actors.write())
    assert words in refusal(people(**settings))


def test_recorded_actors_stand_upright_face_forward_and_crouch(run, data):
    clips = [str(data / "scenes/motion" / folder / "*.bvh") for folder in ("accad", "cmu")]
    lowest, slants = {}, {"left": [], "right": []}
    for person, placement in shown(run(people(100, poses=clips))):
        name, places, joints = placement["person"]["pose"], person.places(), person.joints()
        assert degrees_between(places["left_hip"] - places["right_hip"], [1, 0, 0]) < 25, name
        assert places["head"][2] > places["pelvis"][2] - 0.1, name
        if re.search("Walk|Stand|Look|02_01", name):
            assert degrees_between(places["neck"] - places["pelvis"], [0, 0, 1]) < 15, name
            assert degrees_between(joints["head"][:3, 1], [0, 0, 1]) < 50, name
        if "Look" in name:
            assert degrees_between(joints["left_ankle"][:3, 2], [0, 0, -1]) < 8
        if name == "02_01.bvh":
            for side in ("left", "right"):
                slants[side].append(degrees_between(joints[side + "_ankle"][:3, 2], [0, 0, -1]))
        share = places["pelvis"][2] / placement["person"]["stature"]
        lowest[name] = min(lowest.get(name, 1), share)
    assert len(lowest) == 8
    # This actor's feet are turned by over 30 degrees at rest. Each is flat for a third of a stride.
    assert all(np.percentile(one, 20) < 6 for one in slants.values())
    assert lowest["Male1_A7_Crouch.bvh"] < 0.4 < 0.47 < lowest["02_01.bvh"]


def test_the_examples_of_the_docs_run(populace, root, data, tmp_path):
    (tmp_path / "clips").mkdir()
    for name, naming in (("walk", "mixamo"), ("lift", "unreal"), ("idle", "poser")):
        (tmp_path / f"clips/{name}.bvh").write_text(actors.write(naming))
    odd = actors.write().replace("mixamorig:Head", "Kopf").replace("mixamorig:LeftHand", "Pfote_L")
    (tmp_path / "odd.bvh").write_text(odd)
    (tmp_path / "makehuman").symlink_to(data / "makehuman")
    page = (root / "docs/poses.md").read_text()
    whole, *pools = re.findall(r"```yaml\n(.*?)```", page, re.S)
    command = re.search(r"^populace (.*)", page, re.M)[1]
    for number, pool in enumerate([None, *pools]):
        text = re.sub(r"pools:\n(  .*\n)+", lambda found: pool or found[0], whole)
        (tmp_path / "scene.yaml").write_text(text.replace("count: 12", "count: 3"))
        populace(*command.replace("-o out", f"-o {number}").split())
