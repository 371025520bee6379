"""What the labels of an image say, against arithmetic."""

import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
import yaml
from pictures import ALL, FRONT, Shot, extent, keypoints, panel, studio
from PIL import Image
from scenes import block, box_faces, obj
from test_exports import rotation_matrix

NOSE, LEFT_EYE, RIGHT_EYE, LEFT_EAR, RIGHT_EAR, LEFT_SHOULDER, RIGHT_SHOULDER = range(7)
LEFT_HIP, RIGHT_HIP, LEFT_ANKLE, RIGHT_ANKLE = 11, 12, 15, 16


def test_boxes_are_measured_at_pixel_edges_in_every_format(shoot):
    shot = Shot(shoot(studio({"door": (panel(1, 2), [-1, 0]), "sign": (panel(3, 0.5), [2, 0])})))
    expected = np.zeros((120, 160))
    expected[60:100, 50:70], expected[90:100, 90:150] = 1, 2
    assert (shot.mask == expected).all()
    assert (shot.folder / "masks/000000_front.png").read_bytes()[24:26] == b"\x10\0"  # 16-bit grey.
    assert [(one["category_id"], one["bbox"], one["area"]) for one in shot.annotations] == [
        (1, [50, 60, 20, 40], 800),
        (2, [90, 90, 60, 10], 600),
    ]
    rows = [[0, 60 / 160, 80 / 120, 20 / 160, 40 / 120], [1, 0.75, 95 / 120, 60 / 160, 10 / 120]]
    assert np.allclose(shot.rows, rows, atol=1e-6)


def half_hidden(**labels):
    """1 is 40 pixels wide, with its right 10 behind 3; 2 has 30 of its 40 beyond the left edge."""
    things = {"board": (panel(2, 2), [0, 0], [-4.5, 0]), "screen": (panel(0.5, 3), [0.5, -5])}
    return studio(things, labels=labels)


def test_each_label_has_its_unoccluded_and_its_in_frame_share(shoot):
    shot = Shot(shoot(half_hidden()))
    shares = [(one["unoccluded"], one["in_frame"]) for one in shot.annotations]
    assert np.allclose(shares, [(0.75, 1), (1, 0.25), (1, 100 / 120)], atol=0.01)
    assert shares[0][1] == shares[1][0] == 1
    assert shot.labels[1]["box"] == [60, 60, 30, 40]


def test_shares_match_pictures_of_each_object_alone_and_from_a_wider_lens(shoot):
    places = {
        "worker": ({"person": {"poses": ["walk"]}}, [0.1, -4, 30]),
        "lift": ({"builtin": "forklift"}, [1.9, -5, 70]),
        "cone": ({"builtin": "cone"}, [-1.6, -1]),
        "screen": (panel(0.3, 1.5), [0.2, -6]),
    }
    wider = {**FRONT, "name": "wider", "size": [480, 360]}
    together = Shot(shoot(studio(places)))
    for id, name in enumerate(places, 1):
        folder = shoot(studio({name: places[name]}, [FRONT, wider]))
        alone, whole = (Shot(folder, camera).labels[1]["pixels"] for camera in ("front", "wider"))
        label = together.labels[id]
        assert label["unoccluded"] == pytest.approx(label["pixels"] / alone, abs=0.03)
        assert label["in_frame"] == pytest.approx(alone / whole, abs=0.03)
    assert together.labels[1]["unoccluded"] < 0.8 and together.labels[2]["in_frame"] < 0.8


def test_whole_boxes_take_in_what_is_hidden_but_stay_in_the_image(shoot):
    shot = Shot(shoot(half_hidden(boxes="whole")))
    assert [one["bbox"] for one in shot.annotations[:2]] == [[60, 60, 40, 40], [0, 60, 10, 40]]
    assert shot.labels[1]["visible_box"] == extent(shot.mask == 1) == [60, 60, 30, 40]
    assert shot.rows[0][3] == 40 / 160


@pytest.mark.parametrize(
    "threshold, dropped",
    [({"min_pixels": 401}, 2), ({"min_unoccluded": 0.8}, 1), ({"min_in_frame": 0.3}, 2)],
)
def test_a_threshold_drops_a_label_from_every_format(shoot, threshold, dropped):
    shot = Shot(shoot(half_hidden(**threshold)))
    kept = sorted({1, 2, 3} - {dropped})
    assert [(one["id"], one["reason"]) for one in shot.dropped] == [(dropped, *threshold)]
    assert list(shot.labels) == [one["instance_id"] for one in shot.annotations] == kept
    assert np.unique(shot.mask).tolist() == [0, *kept] and len(shot.rows) == 2


def test_by_default_only_fewer_than_16_pixels_are_dropped(shoot):
    things = {"chip": (panel(0.15, 0.25), [0.075, 0]), "tile": (panel(0.2, 0.2), [1, 0])}
    shot = Shot(shoot(studio(things), "depth,masks,coco,yolo"))
    assert shot.dropped == [{"id": 1, "class": "chip", "pixels": 15, "reason": "min_pixels"}]
    assert (shot.mask == 2).sum() == (shot.mask > 0).sum() == 16
    assert shot.depth[96, 81] == pytest.approx(10, abs=0.01)  # It is still in the picture.


def test_an_ignored_class_hides_others_and_has_no_label(shoot):
    shot = Shot(shoot(half_hidden(ignore=["screen"])))
    assert np.unique(shot.mask).tolist() == [0, 1, 2] and not shot.dropped
    assert shot.labels[1]["unoccluded"] == pytest.approx(0.75, abs=0.01)


def test_the_transparent_part_of_a_leaf_is_in_no_mask_and_hides_nothing(shoot, tmp_path):
    texture = np.full((64, 64, 4), 255, np.uint8)
    texture[:, 32:, 3] = 0
    Image.fromarray(texture).save(tmp_path / "leaf.png")
    (tmp_path / "leaf.mtl").write_text("newmtl leaf\nmap_Kd leaf.png\nmap_d leaf.png\n")
    (tmp_path / "leaf.obj").write_text(
        "mtllib leaf.mtl\nusemtl leaf\nv -1 0 0\nv 1 0 0\nv 1 0 2\nv -1 0 2\n"
        "vt 0.1 0\nvt 0.9 0\nvt 0.9 1\nvt 0.1 1\nf 1/1 2/2 3/3 4/4\n"
    )
    things = {"leaf": ({"mesh": "leaf.obj", "up": "z"}, [0, 0]), "wall": (panel(4, 2), [0, 10])}
    shot = Shot(shoot(studio(things, labels={"boxes": "whole"}), "depth,masks"))
    assert shot.labels[1]["box"] == extent(shot.mask == 1) == [60, 60, 20, 40]
    assert shot.labels[1]["unoccluded"] == 1
    assert shot.labels[2]["unoccluded"] == pytest.approx(0.5, abs=0.01)
    assert shot.mask[70, 90] == 2 and shot.depth[70, 90] == pytest.approx(20, abs=0.01)


def test_the_transparent_part_of_hair_is_in_no_mask(shoot, data, tmp_path):
    (tmp_path / "catalog.json").write_text('{"hair": [{"name": "afro01"}]}')
    person = {"person": {"body": "makehuman", "catalog": "catalog.json"}}
    camera = {"name": "front", "position": [0, 3, 1.6], "look_at": [0, 0, 1.6], "fov": 16}
    scene = studio({"person": (person, [0, 0])}, [{**camera, "size": [400, 400]}])
    hair = tmp_path / "solid/hair/afro01"
    shutil.copytree(data / "makehuman/user/hair/afro01", hair, copy_function=shutil.copyfile)
    for texture in hair.glob("*.png"):
        Image.open(texture).convert("RGB").save(texture)
    library = ["--assets", data / "makehuman"]
    wispy = Shot(shoot(scene, "masks", more=library)).mask
    solid = Shot(shoot(scene, "masks", more=[*library, "--assets", "solid"])).mask
    assert (wispy <= solid).all() and 100 < (solid - wispy).sum() < wispy.sum() / 4


def inside(polygon, shape):
    """The pixels whose centres a polygon holds, by the even-odd rule."""
    y, x = np.indices(shape) + 0.5 + 1e-3 * np.array([1, 0.37])[:, None, None]
    result = np.zeros(shape, bool)
    for (x0, y0), (x1, y1) in zip(polygon, np.roll(polygon, -1, axis=0)):
        if y0 != y1:
            result ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    return result


def test_an_object_of_several_meshes_or_pieces_is_one_label_and_one_polygon(shoot, tmp_path):
    posts = [obj(*box_faces([x, 0, 0], [x + 1, 0.002, 3])) for x in (-2, 1)]
    (tmp_path / "gate.obj").write_text("o left\n" + posts[0] + "o right\n" + posts[1])
    scene = studio({"gate": ({"mesh": "gate.obj", "up": "z"}, [0, 0])}, labels={"yolo": "segment"})
    scene["environment"].append(block("badge", [1.2, -0.02, 1], [1.8, -0.01, 2]))
    shot = Shot(shoot(scene))
    expected = np.zeros((120, 160), bool)
    expected[40:100, 40:60] = expected[40:100, 100:120] = True
    expected[60:80, 104:116] = False
    assert (shot.mask == expected).all() and len(shot.annotations) == 1
    (row,) = shot.rows
    polygon = np.reshape(row[1:], (-1, 2)) * [160, 120]
    assert (inside(polygon, (120, 160)) == expected).all() and len(polygon) < 40
    assert np.allclose(
        [polygon.min(axis=0), polygon.max(axis=0)], [[40, 40], [120, 100]], atol=1e-3
    )


def test_a_part_of_the_environment_with_a_class_is_labelled(shoot):
    scene = studio({"door": (panel(1, 2), [-2, 0])})
    scene["environment"].append(block("post", [1, 0, 0], [2, 0.002, 3], **{"class": "pillar"}))
    label = Shot(shoot(scene)).labels[2]
    assert (label["class"], label["box"]) == ("pillar", [100, 40, 20, 60])
    assert np.allclose(label["box_3d"]["center"], [1.5, 0.5, 10.001])


def test_an_image_with_nothing_in_it_is_kept(shoot):
    away = {**FRONT, "name": "away", "look_at": [0, -20, 30]}
    shot = Shot(shoot(studio({"door": (panel(1, 2), [0, 0])}, [away]), ALL), "away")
    assert shot.annotations == shot.rows == [] and not shot.mask.any()
    assert not shot.depth.any() and not shot.image("normals").any()
    assert (shot.folder / "train.txt").read_text() == "./images/000000_away.png\n"


def test_a_refused_camera_has_no_image_and_moves_no_id(shoot):
    buried = {**FRONT, "name": "buried", "position": [0, 0, -0.1]}
    folder = shoot(studio({"door": (panel(1, 2), [0, 0])}, [buried, FRONT]), ALL, 2)
    images = json.loads((folder / "coco.json").read_text())["images"]
    assert [(one["id"], one["camera"]) for one in images] == [(2, "front"), (4, "front")]
    assert not list(folder.glob("*/*buried*"))


def test_depth_normals_and_3d_boxes_land_on_the_geometry(shoot):
    east, north = 500_000, 4_000_000
    camera = {
        "name": "front",
        "position": [east + 2, north - 6, 3],
        "look_at": [east, north, 0],
        "roll": 20,
        "size": [200, 90],
        "intrinsics": {"fx": 180, "fy": 150, "cx": 90.25, "cy": 50},
    }
    crate = {"name": "crate", "box": [1, 2, 0.5]}
    scene = studio({"crate": (crate, [east, north, 25], [east + 2, north, -60])}, [camera])
    scene["environment"] = [block("floor", [east - 5, north - 5, -1], [east + 5, north + 5, 0])]
    corners = {"min": [east - 5, north - 5, -1], "max": [east + 5, north + 5, 3]}
    scene["zones"]["area"] = {"box": corners}
    shot = Shot(shoot(scene, "depth,normals,masks"))
    to_world = np.linalg.inv(shot.camera["world_to_camera"])
    points, mask = shot.points(), shot.mask
    world = points @ to_world[:3, :3].T + to_world[:3, 3]
    normals = (shot.image("normals") / 127.5 - 1) @ to_world[:3, :3].T
    floor = (mask == 0) & (shot.depth > 0)
    assert floor.sum() > 5000 and np.abs(world[floor][:, 2]).max() < 1e-4
    assert np.abs(normals[floor] - [0, 0, 1]).max() < 0.01
    for placement in shot.manifest["placements"]:
        own = mask == placement["id"]
        for box, seen in [
            (placement["bounds"], world),
            (shot.labels[placement["id"]]["box_3d"], points),
        ]:
            axes = rotation_matrix(box.get("rotation", placement["rotation"]))
            beyond = np.abs((seen[own] - box["center"]) @ axes) - box["half_extents"]
            assert own.sum() > 200 and np.abs(beyond.max(axis=1)).max() < 1e-4


def test_keypoints_are_hidden_by_the_own_body_and_by_others_and_are_0_outside(shoot, body):
    kind, arguments = body
    views = {"front": [0, -4, 1.4], "back": [0, 4, 1.4], "left": [4, 0.2, 1.4]}
    views["above"] = [0, -2.8, 3.8]
    cameras = [
        {"name": name, "position": at, "look_at": [0, 0, 1], "size": [120, 160], "fov": 30}
        for name, at in views.items()
    ]
    cameras.append({**cameras[0], "name": "close", "look_at": [0, 0, 1.6], "fov": 20})
    person = {"person": {"body": kind, "poses": ["stand"]}}
    things = {"person": (person, [0, 0]), "screen": (panel(1, 0.7), [0, 1])}
    folder = shoot(studio(things, cameras, labels={"yolo": "pose"}), more=arguments)
    shots = [Shot(folder, camera["name"]) for camera in cameras]
    front, back, left, above, close = (keypoints(shot.labels[1]) for shot in shots)

    # A person faces -Y, so the own left is on the right of a picture from the front.
    assert (front[1::2, 0] > front[2::2, 0]).all() and (back[1::2, 0] < back[2::2, 0]).all()
    assert (front[:3, 2] == 2).all() and (front[5:, 2] == 2).all()
    assert (back[:3, 2] == 1).all() and (back[5:9, 2] == 2).all()
    assert (back[[LEFT_ANKLE, RIGHT_ANKLE], 2] == 1).all()
    assert (left[[RIGHT_EYE, RIGHT_EAR, RIGHT_SHOULDER, RIGHT_HIP], 2] == 1).all()
    assert left[LEFT_SHOULDER, 2] == 2
    assert (above[5:, 2] == 2).all()  # A thigh does not hide its own knee.
    assert (close[[LEFT_ANKLE, RIGHT_ANKLE]] == 0).all() and close[NOSE, 2] == 2

    shot = Shot(folder, "close")
    assert shot.annotations[0]["num_keypoints"] == (close[:, 2] > 0).sum()
    assert np.allclose(np.reshape(shot.rows[0][5:], (17, 3)) * [120, 160, 1], close, atol=1e-3)
    person_row, screen_row = Shot(folder, "back").rows
    assert len(person_row) == 56 and screen_row[5:] == [0] * 51
    settings = yaml.safe_load((folder / "data.yaml").read_text())
    names = json.loads((folder / "coco.json").read_text())["categories"][0]["keypoints"]
    swap = {"left": "right", "right": "left"}
    mirrored = [re.sub("left|right", lambda side: swap[side[0]], name) for name in names]
    assert [names[index] for index in settings["flip_idx"]] == mirrored
    assert settings["kpt_shape"] == [17, 3]


def test_worn_items_are_labelled_apart_and_do_not_hide_their_wearer(shoot):
    def wearing(labels, **classes):
        wear = {
            item: {"class": classes[item]} if classes else 1 for item in ("hard_hat", "safety_vest")
        }
        person = {"person": {"poses": ["stand"], "wear": wear}}
        return Shot(shoot(studio({"person": (person, [0, -4])}, labels=labels)))

    classes = {"hard_hat": "helmet", "safety_vest": "vest"}
    plain, shot = wearing({}), wearing({}, **classes)
    person, helmet, vest = shot.annotations
    assert [one["wearer"] for one in (helmet, vest)] == [1, 1]
    assert helmet["wearer_annotation_id"] == vest["wearer_annotation_id"] == person["id"]
    assert [one["id"] for one in shot.manifest["placements"][0]["worn"]] == [2, 3]
    assert ((shot.mask > 0) == (plain.mask == 1)).all()
    assert person["bbox"] == extent(shot.mask > 0) and helmet["bbox"] == extent(shot.mask == 2)
    assert shot.labels[1]["visible_box"] == extent(shot.mask == 1) != person["bbox"]
    assert person["unoccluded"] == 1 and person["keypoints"] == plain.labels[1]["keypoints"]
    assert helmet["unoccluded"] == vest["unoccluded"] == 1
    assert (keypoints(person)[[LEFT_SHOULDER, RIGHT_SHOULDER, LEFT_HIP, RIGHT_HIP], 2] == 2).all()

    without = wearing({"min_pixels": helmet["area"] + 1}, **classes)
    assert [one["id"] for one in without.dropped] == [2]
    assert (without.mask == np.where(shot.mask == 2, 1, shot.mask)).all()


def test_the_manual_s_example(populace, root, tmp_path):
    page = (root / "docs/labels.md").read_text()
    (tmp_path / "scene.yaml").write_text(re.search(r"```yaml\n(.*?)```", page, re.S)[1])
    populace("run", "scene.yaml", "-o", "data", "--frames", 2, "--write", "masks,coco")
    populace("verify", "data")
    script = re.search(r"```python\n(.*?)```", page, re.S)[1]
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert [
        one["frame"] for one in json.loads((tmp_path / "data/val.json").read_text())["images"]
    ] == [1]
    formats = (root / "docs/outputs.md").read_text()
    example = json.loads(re.search(r"```json\n(.*?)```", formats, re.S)[1])
    label = next(iter(Shot(tmp_path / "data", "gate").labels.values()))
    assert example.keys() == label.keys()
