"""Images as a run writes them: what repeats, and how halls are lit."""

import json

import numpy as np
import pytest
import yaml
from pictures import Shot, yard
from PIL import Image

EVERYTHING = "rgb,depth,normals,masks,coco,yolo"


def contents(folder, *kinds):
    return {
        path.relative_to(folder): path.read_bytes()
        for kind in kinds
        for path in (folder / kind).iterdir()
    }


@pytest.fixture
def hall(root):
    """The manual's example, made small."""
    text = (root / "docs/rendering.md").read_text().split("```yaml\n")[1].split("```")[0]
    scene = yaml.safe_load(text)
    scene["cameras"][0]["size"] = [96, 72]
    return scene


@pytest.mark.parametrize("quality", ["fast", "bounced"])
def test_images_do_not_depend_on_threads_or_on_other_frames(shoot, quality):
    scene = yard(render={"quality": quality, "samples": 2}, looks={"noise": 0.02})
    among_others = contents(shoot(scene, "rgb", 2, ["--threads", 1]), "images")
    alone = contents(shoot(scene, "rgb", "1:2", ["--threads", 5]), "images")
    assert len(alone) == 2
    assert alone.items() <= among_others.items()


def test_labels_are_the_same_under_both_qualities(shoot):
    fast = shoot(yard(), EVERYTHING)
    bounced = shoot(yard(render={"quality": "bounced", "samples": 2}), EVERYTHING)
    kinds = ["depth", "normals", "masks", "labels", "annotations"]
    assert contents(fast, *kinds) == contents(bounced, *kinds)
    assert contents(fast, "images") != contents(bounced, "images")


@pytest.mark.parametrize(
    "lights, quality, is_lit",
    [
        (None, "fast", True),
        (None, "bounced", True),
        ("lamps", "bounced", True),
        ({"sun": True}, "fast", True),
        ({"sun": True}, "bounced", False),
    ],
)
def test_a_closed_hall_is_lit_as_the_manual_says(shoot, hall, lights, quality, is_lit):
    hall["environment"].append({"box": {"min": [-1, -4, -1], "max": [13, 9, 4.1]}, "solid": False})
    hall["render"]["quality"] = quality
    if lights is None:
        del hall["lights"]
    elif lights != "lamps":
        hall["lights"] = lights
    image = Shot(shoot(hall, "rgb"), "door").image("images")
    assert 60 < np.median(image) < 230 if is_lit else image.max() == 0


def test_the_real_warehouse_is_lit_under_its_roof(shoot, data):
    scene = {
        "version": 1,
        "environment": [{"mesh": str(data / "scenes/warehouse/warehouse_full.glb")}],
        "cameras": [{"position": [1, -9, 3], "look_at": [0, 5, 2], "size": [96, 72]}],
        "render": {"quality": "bounced", "samples": 4},
    }
    image = Shot(shoot(scene, "rgb"), "camera").image("images")
    dark, middle, bright = np.percentile(image, [5, 50, 95])
    assert 10 < dark and 90 < middle < 200 and bright < 250


@pytest.mark.parametrize("name", ["warehouse", "street", "forest"])
def test_the_examples_cameras_find_places_and_see_people(populace, root, tmp_path, name):
    populace("run", root / f"examples/{name}.yaml", "-o", "out", "--frames", 1, "--write", "coco")
    coco = json.loads((tmp_path / "out/coco.json").read_text())
    (person,) = (one["id"] for one in coco["categories"] if one["name"] == "person")
    seen_in = {one["image_id"] for one in coco["annotations"] if one["category_id"] == person}
    assert len(seen_in) == len(coco["images"]) == 2


@pytest.mark.parametrize("order", [1, -1])
def test_where_surfaces_coincide_the_colour_is_that_of_the_mask(shoot, order):
    floor = {"name": "floor", "box": {"min": [-10, -10, -0.2], "max": [10, 10, 0]}}
    mat = {"box": {"min": [-2, -2, -0.1], "max": [2, 2, 0]}, "color": "#ff0000", "class": "mat"}
    camera = {"name": "top", "position": [0, 0, 10], "look_at": [0, 0, 0], "size": [240, 180]}
    folder = shoot(
        {"version": 1, "environment": [floor, mat][::order], "cameras": [camera]}, "rgb,masks"
    )
    # The mat is 83 pixels wide; these are well inside it.
    inner = np.s_[55:125, 85:155]
    color = np.array(Image.open(folder / "images/000000_top.png"), int)[inner]
    is_mat = np.array(Image.open(folder / "masks/000000_top.png"))[inner] > 0
    assert np.array_equal(color[..., 0] - color[..., 1] > 30, is_mat)
