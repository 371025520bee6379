"""Where cameras stand and what they see, against arithmetic and against their own pictures."""

import copy
import json
from pathlib import Path

import numpy as np
import pytest
import yaml
from pictures import Shot
from pytest import approx
from scenes import FLOOR, block, box_zone, obj, scene, turned

EVERY_VIEW = Path(__file__).parent / "every_view.yaml"
WALL = block("wall", [-40, -3, 0], [40, -2, 9])
SKY = {"sky": box_zone([-5, -5, -1], [15, 15, 5])}


def every_view():
    return yaml.safe_load(EVERY_VIEW.read_text())


def seen_by(*cameras, **rules):
    return {**scene(**{"zones": SKY, "count": 5, **rules}), "cameras": list(cameras)}


def cameras_of(frames):
    return [camera for frame in frames for camera in frame["cameras"]]


def position(camera):
    return np.linalg.inv(camera["world_to_camera"])[:3, 3]


def project(camera, point):
    *pixel, depth = camera["intrinsics"] @ (np.array(camera["world_to_camera"])[:3] @ [*point, 1])
    assert depth > 0
    return np.array(pixel) / depth


def gap_to(record, points):
    """From the surface of a placement's or a part's bounds; negative inside."""
    axes, bounds = turned(record, np.eye(3)), record["bounds"]
    beyond = np.abs((points - np.array(bounds["center"])) @ axes.T) - bounds["half_extents"]
    return np.linalg.norm(np.maximum(beyond, 0), axis=-1) + np.minimum(beyond.max(axis=-1), 0)


@pytest.mark.parametrize("width, height", [(640, 480), (301, 1000), (1, 1), (16384, 2)])
def test_the_field_of_view_is_horizontal_at_any_aspect(fill, width, height):
    lens = {"name": "top", "position": [15, -6, 9], "look_at": [15, 10, 0], "fov": 60}
    (frame,) = fill(seen_by({**lens, "size": [width, height]}), frames=1)
    (camera,) = frame["cameras"]
    assert (camera["name"], camera["size"], frame["camera_refusals"]) == (
        "top",
        [width, height],
        [],
    )
    focal, middle = width / 2 * 3**0.5, [(width - 1) / 2, (height - 1) / 2]
    expected = [[focal, 0, middle[0]], [0, focal, middle[1]], [0, 0, 1]]
    assert camera["intrinsics"] == approx(np.array(expected))
    assert position(camera) == approx([15, -6, 9])
    assert project(camera, [15, 10, 0]) == approx(middle, abs=1e-9)
    to_the_right = [15 + np.hypot(16, 9) / 3**0.5, 10, 0]
    assert project(camera, to_the_right) == approx([width - 0.5, middle[1]], abs=1e-9)
    assert project(camera, [15, 10, 1])[1] < middle[1]


def test_intrinsics_are_kept_as_they_were_given(fill):
    matrix = [[600.5, 0, 300], [0, 580, 255.25], [0, 0, 1]]
    lenses = [matrix, {"fx": 600.5, "fy": 580, "cx": 300, "cy": 255.25}, {"fx": 600.5}]
    common = {"position": [0, 0, 5], "look_at": [5, 5, 0], "size": [640, 480]}
    frames = fill(seen_by(*({**common, "intrinsics": lens} for lens in lenses)), frames=1)
    assert {camera["name"]: camera["intrinsics"] for camera in cameras_of(frames)} == {
        "camera": matrix,
        "camera2": matrix,
        "camera3": [[600.5, 0, 319.5], [0, 600.5, 239.5], [0, 0, 1]],
    }


@pytest.mark.parametrize(
    "turn, right, forward",
    [
        ({"yaw": 0}, [1, 0, 0], [0, 1, 0]),
        ({"yaw": 90}, [0, 1, 0], [-1, 0, 0]),
        ({"pitch": -90}, [1, 0, 0], [0, 0, -1]),
        ({"pitch": -90, "yaw": 90}, [0, 1, 0], [0, 0, -1]),
        ({"pitch": 30}, [1, 0, 0], [0, 0.75**0.5, 0.5]),
        ({"pitch": 180}, [1, 0, 0], [0, -1, 0]),
        ({"yaw": 0, "roll": 90}, [0, 0, -1], [0, 1, 0]),
        ({"look_at": [5, 5, 0]}, [1, 0, 0], [0, 0, -1]),
        ({"look_at": "area"}, [1, 0, 0], [0, 0, -1]),
        ({"look_at": [5, 5, 20]}, [1, 0, 0], [0, 0, 1]),
        ({"look_at": [9, 5, 8], "yaw": -90}, [-1, 0, 0], [0, -1, 0]),
    ],
)
def test_turns_go_the_way_that_the_manual_says(fill, turn, right, forward):
    (camera,) = cameras_of(fill(seen_by({"position": [5, 5, 8], **turn}), frames=1))
    axes = np.array(camera["world_to_camera"])[:3, :3]
    assert axes == approx(np.array([right, np.cross(forward, right), forward]), abs=1e-12)


def test_drawn_cameras_keep_their_height_distance_and_aim(fill):
    rule = {"count": 8, "zone": "sky", "height": {"uniform": [1.5, 2]}, "look_at": "things"}
    rule.update(distance={"uniform": [2, 4]}, fov={"uniform": [40, 80]})
    frames = fill(seen_by(rule, environment=[block("floor", [-9, -9, 0], [19, 19, 0.5])]), 5)
    assert [one["name"] for one in frames[0]["cameras"]] == [f"camera_{i}" for i in range(1, 9)]
    for frame in frames:
        for camera in frame["cameras"]:
            eye, forward = position(camera), camera["world_to_camera"][2][:3]
            offsets = [one["bounds"]["center"] - eye for one in frame["placements"]]
            (aim,) = [way for way in offsets if way / np.linalg.norm(way) == approx(forward)]
            assert 2 <= np.hypot(*aim[:2]) <= 4 and 2 <= eye[2] <= 2.5
    views = [2 * np.degrees(np.arctan(320 / one["intrinsics"][0][0])) for one in cameras_of(frames)]
    assert len(set(views)) == 40 and 40 <= min(views) < 50 and 70 < max(views) <= 80


def test_drawn_cameras_fill_the_free_part_of_their_zone(fill):
    pillar = block("pillar", [-5, -5, 0], [0, 15, 9])
    rule = {"count": 400, "zone": "sky", "look_at": [5, 5, 0], "clearance": 0.5}
    (frame,) = fill(seen_by(rule, environment=[FLOOR, pillar], count=30), frames=1)
    eyes = np.array([position(camera) for camera in frame["cameras"]])
    assert len(eyes) == 400
    assert eyes.min(axis=0) == approx([0.75, -4.75, 0.75], abs=0.25)
    assert eyes.max(axis=0) == approx([14.75, 14.75, 4.75], abs=0.25)
    assert 0.5 < min(gap_to(one, eyes).min() for one in frame["placements"]) < 0.7


@pytest.mark.parametrize("ground", [FLOOR, {"mesh": "sheet.obj", "up": "z"}])
def test_nothing_is_drawn_under_the_ground(fill, ground):
    description = seen_by({"count": 50, "zone": "deep", "pitch": 0}, environment=[ground])
    description["zones"]["deep"] = box_zone([0, 0, -5], [10, 10, 3])
    description["lights"] = {"lamps": [{"zone": "deep", "count": 50}]}
    sheet = obj([(-20, -20, 0), (-20, 20, 0), (20, 20, 0), (20, -20, 0)])
    (frame,) = fill(description, frames=1, sheet=sheet)
    heights = [position(camera)[2] for camera in frame["cameras"]]
    heights += [lamp["position"][2] for lamp in frame["look"]["lamps"]]
    assert len(heights) == 100 and min(heights) > 0


@pytest.mark.parametrize(
    "camera, attempts, reason, warning",
    [
        ({"position": [5, -2.5, 2], "yaw": 0}, 1, "inside_geometry", "is inside"),
        ({"position": [5, -1.9, 2], "yaw": 0, "clearance": 0.2}, 1, "inside_geometry", "against"),
        ({"position": [5, 5, 0.5], "yaw": 0}, 1, "inside_geometry", ""),
        ({"zone": "within", "yaw": 0, "attempts": 7}, 7, "inside_geometry", "finds no place"),
        ({"position": [5, -6, 2], "yaw": 0, "must_see": "things"}, 1, "target_unseen", "a wall"),
        ({"position": [5, 9, 2], "yaw": 0, "must_see": "things"}, 1, "target_unseen", ""),
        ({"zone": "behind", "look_at": "things"}, 100, "target_unseen", ""),
        (
            {"zone": "area", "look_at": "things", "must_see": {"population": "things", "count": 2}},
            100,
            "target_unseen",
            "has at most 1",
        ),
        (
            {"zone": "area", "look_at": "things", "must_see": {"class": "things", "count": 2}},
            100,
            "target_unseen",
            "has at most 1",
        ),
        (
            {"position": [5, 0, 1], "yaw": 0, "must_see": {"class": "things", "min_size": 112}},
            1,
            "target_unseen",
            "",
        ),
    ],
)
def test_a_camera_that_fails_is_refused_in_the_open(
    populace, tmp_path, camera, attempts, reason, warning
):
    # From 5 m the cube of 1 m spans 554 / 5 = 110.9 pixels.
    good = {"name": "good", "position": [5, 0, 1], "yaw": 0, "size": [640, 200]}
    good["must_see"] = {"class": "things", "min_size": 110}
    description = seen_by({"name": "bad", **camera}, good, environment=[FLOOR, WALL])
    cube = {"name": "things", "pool": "things", "zone": "area", "place": [{"at": [5, 5]}]}
    description["populations"] = [cube]
    description["zones"]["within"] = box_zone([0, -2.9, 1], [9, -2.1, 3])
    description["zones"]["behind"] = box_zone([0, -9, 1], [9, -4, 3])
    (tmp_path / "scene.json").write_text(json.dumps(description))
    result = populace("run", "scene.json", "-o", "out", "--write", "masks,coco")
    populace("verify", "out")
    frame = json.loads((tmp_path / "out/manifests/000000.json").read_text())
    assert frame["camera_refusals"] == [{"name": "bad", "attempts": attempts, "reason": reason}]
    assert [one["name"] for one in frame["cameras"]] == ["good"]
    assert [path.name for path in tmp_path.glob("out/masks/*")] == ["000000_good.png"]
    assert f"without an image: 1 of 2\n  bad: 1 {reason}" in result.stdout
    assert warning in result.stderr and ("'bad'" in result.stderr) == bool(warning)


def test_a_camera_has_no_aim_in_a_frame_without_its_population(fill):
    frames = fill(seen_by({"zone": "sky", "look_at": "things"}, count={"uniform": [0, 1]}), 8)
    assert {(len(frame["placements"]), len(frame["cameras"])) for frame in frames} == {
        (0, 0),
        (1, 1),
    }


def test_what_a_camera_must_see_is_in_its_mask(shoot):
    walls = [block(f"wall{x}", [x, 0, 0], [x + 0.2, 10, 3]) for x in (2, 5, 8)]
    rule = {"count": 6, "zone": "sky", "height": 1.6, "yaw": {"uniform": [0, 360]}, "pitch": -10}
    counts = {}
    for sights in ([], [{"population": "things", "count": 3}]):
        camera = {**rule, "size": [96, 72], "must_see": sights, "attempts": 1000}
        description = seen_by(camera, environment=[FLOOR, *walls], count=12)
        folder = shoot({**description, "labels": {"min_pixels": 1}}, "masks", frames=4)
        shots = [Shot(folder, f"camera_{i + 1}", frame) for i in range(6) for frame in range(4)]
        counts[len(sights)] = [len(set(shot.mask.ravel()) - {0}) for shot in shots]
    assert min(counts[0]) == 0 and min(counts[1]) >= 3


@pytest.mark.parametrize("offset", [(0, 0, 0), (500_000, 4_000_000, 300)])
def test_depth_lands_on_the_geometry_through_the_recorded_matrices(shoot, offset):
    def moved(*point):
        return np.add(point, offset).tolist()

    lens = {"size": [90, 70], "intrinsics": {"fx": 60, "fy": 75, "cx": 30.25, "cy": 40}, "roll": 25}
    description = seen_by(
        {"name": "fixed", "position": moved(-2, -1, 4), "look_at": "area", **lens},
        {"name": "drawn", "zone": "area", "height": 3, "look_at": "things", "size": [41, 97]},
        environment=[{**FLOOR, "position": offset}],
        zone=box_zone(moved(0, 0, -1), moved(10, 10, 3)),
        orientation="random_euler",
        support_tolerance=9,
        count=15,
    )
    folder = shoot({**description, "labels": {"min_pixels": 0}}, "depth,masks")
    for shot in (Shot(folder, "fixed"), Shot(folder, "drawn")):
        back = np.linalg.inv(shot.camera["world_to_camera"])
        points, mask = shot.points() @ back[:3, :3].T + back[:3, 3], shot.mask
        floor = points[(mask == 0) & (shot.depth > 0)]
        assert len(floor) > 500 and np.abs(floor[:, 2] - offset[2]).max() < 1e-4
        assert np.count_nonzero(mask) > 100
        for placement in shot.manifest["placements"]:
            gaps = gap_to(placement, points[mask == placement["id"]])
            assert np.abs(gaps).max(initial=0) < 1e-4


def test_cameras_lights_and_colours_move_nothing(fill):
    full = every_view()
    bare = {key: copy.deepcopy(full[key]) for key in "version seed environment pools zones".split()}
    bare["populations"] = full["populations"]
    for item in bare["environment"] + bare["pools"]["boxes"]:
        item.pop("class", None)
        item.pop("classes", None)
        item["color"] = "#123456"
    for without, frame in zip(fill(bare), fill(full)):
        assert without == {key: frame[key] for key in without}
        assert set(frame) - set(without) == {"cameras", "camera_refusals", "look", "parts"}


def test_an_edit_to_one_camera_or_light_changes_no_other(fill):
    edited = every_view()
    edited["cameras"].reverse()
    edited["cameras"].insert(0, {"name": "new", "zone": "yard", "look_at": "boxes"})
    next(one for one in edited["cameras"] if one["name"] == "walker")["count"] = 3
    edited["lights"]["lamps"].insert(0, {"name": "new", "zone": "yard", "count": 3})
    edited["lights"]["sun"]["strength"] = 1
    edited["looks"]["tints"].insert(0, {"materials": "wall", "brightness": {"uniform": [0, 1]}})
    for before, after in zip(fill(every_view()), fill(edited)):
        assert all(camera in after["cameras"] for camera in before["cameras"])
        look = after["look"]
        look.update(lamps=look["lamps"][3:], tints=look["tints"][1:])
        look["sun"]["strength"] = before["look"]["sun"]["strength"]
        assert look == before["look"]


def test_manifests_do_not_depend_on_what_is_written(populace, tmp_path):
    texts = []
    for number, write in enumerate(["manifest", "glb,usd,plan", "rgb,depth,masks,coco,yolo"]):
        populace("run", EVERY_VIEW, "-o", number, "--frames", 2, "--write", write)
        texts.append([path.read_text() for path in sorted(tmp_path.glob(f"{number}/manifests/*"))])
    assert len(texts[0]) == 2 and texts[0] == texts[1] == texts[2]


def test_the_scene_that_a_run_records_gives_the_same_frames(fill, tmp_path):
    frames = fill(every_view())
    assert fill(json.loads((tmp_path / "run0/run.json").read_text())["scene"]) == frames
