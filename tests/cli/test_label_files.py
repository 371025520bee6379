"""A training set's files: their layout, also after shards, merges and resumed runs."""

import json

import numpy as np
import pytest
import yaml
from pictures import ALL, Shot, extent, panel, small, studio, yard
from PIL import Image
from scenes import FLOOR


def test_ids_and_the_split_depend_on_the_frame_alone(shoot):
    def read(frames):
        folder = shoot(small(), "coco,yolo", frames)
        coco = json.loads((folder / "coco.json").read_text())
        lists = {name: (folder / f"{name}.txt").read_text().split() for name in ("train", "val")}
        return {"images": coco["images"], "annotations": coco["annotations"], **lists}

    whole, first, second = read(20), read(7), read("7:20")
    assert all(whole[key] == first[key] + second[key] for key in whole)
    assert len({one["id"] for one in whole["images"]}) == 40
    assert len({one["id"] for one in whole["annotations"]}) == 80
    assert whole["val"] == [f"./images/{k:06}_{name}.png" for k in (1, 6, 11, 16) for name in "ab"]
    for image in whole["images"]:
        assert "./" + image["file_name"] in whole[image["split"]]


def whole_run_files(folder):
    names = ("coco.json", "data.yaml", "train.txt", "val.txt", "contact_sheet.png")
    return {name: (folder / name).read_bytes() for name in names if (folder / name).exists()}


def test_shards_merges_and_extended_runs_give_the_files_of_one_run(shoot, populace, tmp_path):
    scene = small()
    scene["populations"] = [{"name": "door", "pool": "door", "zone": "area", "count": 300}]
    expected = whole_run_files(shoot(scene, ALL, 7))
    ids = [one["id"] for one in json.loads(expected["coco.json"])["annotations"]]
    assert len(expected) == 5 and len(set(ids)) == len(ids) > 30

    def run(folder, frames, *more):
        populace("run", "scene.json", "-o", folder, "--frames", frames, "--write", ALL, *more)
        return whole_run_files(tmp_path / folder)

    assert not run("shared", 7, "--shard", "1/2")
    assert run("shared", 7, "--shard", "0/2") == expected

    assert not run("even", 7, "--shard", "0/2") and not run("odd", 7, "--shard", "1/2")
    populace("merge", "odd", "even", "-o", "merged")
    assert whole_run_files(tmp_path / "merged") == expected

    assert run("first", 3) != expected and run("last", "3:7") != expected
    populace("merge", "first", "-o", "last")
    assert whole_run_files(tmp_path / "last") == expected

    (tmp_path / "first").rename(tmp_path / "moved é")
    assert not run("moved é", 7, "--shard", "0/2")  # The old ones would leave frames out.
    assert run("moved é", 7, "--resume") == expected
    populace("verify", "moved é")
    assert not any(str(tmp_path).encode() in content for content in expected.values())


def test_labels_can_be_added_to_a_run_and_lost_files_are_made_again(shoot, populace):
    expected, folder = shoot(small(), ALL, 3), shoot(small(), "rgb", 3)
    again = ("run", "scene.json", "-o", folder, "--resume", "--write", ALL)
    populace(*again)
    assert whole_run_files(folder) == whole_run_files(expected)
    for name in ("data.yaml", "labels/000001_a.txt", "annotations/000002.json"):
        (folder / name).unlink()
    (folder / "coco.json").write_bytes((folder / "coco.json").read_bytes()[:-100])
    populace(*again)
    populace("verify", folder)
    assert whole_run_files(folder) == whole_run_files(expected)


def test_yolo_folders_resolve_as_ultralytics_resolves_them_after_a_move(shoot, tmp_path):
    names = ["no", "1.5", "a: [b], #c", 'say "\\n"', "Gabelstapler ü 叉车 🚜", "door"]
    folder = shoot(small(classes=names, render={"format": "jpeg"}), "rgb,yolo", 2)
    folder = folder.rename(tmp_path / "moved")
    text = (folder / "data.yaml").read_text(encoding="ascii")
    settings = yaml.safe_load(text)
    assert settings["names"] == dict(enumerate(names)) and settings["nc"] == 6
    assert "path" not in settings  # Then the folder of data.yaml is the root.
    for side in ("train", "val"):
        lines = (folder / settings[side]).read_text().splitlines()
        assert len(lines) == 2 and all(line.startswith("./") for line in lines)
        for image in (line.replace("./", f"{folder}/") for line in lines):
            assert Image.open(image).format == "JPEG"
            label = "/labels/".join(image.rsplit("/images/", 1)).rsplit(".", 1)[0] + ".txt"
            rows = np.loadtxt(label)
            assert rows.shape == (2, 5) and (rows[:, 0] == 5).all()
            assert 0 < rows[:, 1:].min() and rows[:, 1:].max() < 1


def test_one_frame_still_trains(shoot):
    settings = yaml.safe_load((shoot(small(), "rgb,yolo") / "data.yaml").read_text())
    assert settings["train"] == settings["val"] == "train.txt"


def test_no_file_depends_on_other_outputs_or_threads_and_no_label_on_quality(shoot):
    def files(folder):
        return {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob("*/*")}

    everything = files(shoot(yard(), ALL, more=["--threads", 1]))
    assert len(everything) == 14
    for write in ("rgb", "depth,yolo", "normals,masks,preview"):
        assert files(shoot(yard(), write)).items() < everything.items()
    bounced = files(shoot(yard(render={"quality": "bounced", "samples": 2}), ALL))
    changed = {name.split("/")[0] for name in everything if everything[name] != bounced[name]}
    assert changed == {"images", "previews"}


def test_previews_mark_the_labels_and_the_contact_sheet_shows_them(shoot):
    shot = Shot(shoot(studio({"door": (panel(3, 2), [0, 0])}), "rgb,preview", 2))
    preview = shot.image("previews")
    changed = (preview != shot.image("images")).any(axis=2)
    assert changed[60:100, 50:110].all() and extent(changed) == [50, 48, 60, 52]  # With its tag.
    sheet = np.array(Image.open(shot.folder / "contact_sheet.png"))
    assert (sheet[8:128, 8:168] == preview).all() and sheet.shape[1] == 2 * 160 + 3 * 8


def test_jpeg_images_are_close_to_png_ones(shoot):
    png = Shot(shoot(yard(), "rgb"), "wide").image("images").astype(int)
    scene = yard()
    scene["render"]["format"] = "jpeg"
    folder = shoot(scene, "rgb,coco,preview")
    name = json.loads((folder / "coco.json").read_text())["images"][0]["file_name"]
    assert name == "images/000000_wide.jpg"
    assert np.abs(np.array(Image.open(folder / name)) - png).mean() < 3


def crowded():
    scene = small(environment=[FLOOR])
    rules = {"count": 65_536, "collision": "disabled"}
    scene["populations"] = [{"name": "door", "pool": "door", "zone": "area", **rules}]
    return scene


@pytest.mark.parametrize(
    "scene, arguments, status, message",
    [
        (
            {**small(), "cameras": []},
            ["depth"],
            2,
            "'depth' needs a camera, and the scene has none",
        ),
        (small(labels={"yolo": "pose"}), ["yolo"], 2, "no labelled class holds people"),
        (small(), ["coco", "--frames", "50000000000:50000000001"], 2, "53 bits"),
        (crowded(), ["masks"], 1, "frame 0 has 65,536 ids, and a 16-bit mask holds 65,535"),
        (small(), ["coco"], 0, "without 'rgb' the labels are written but not the images"),
    ],
)
def test_outputs_that_do_not_suit_the_scene(refused, tmp_path, scene, arguments, status, message):
    (tmp_path / "scene.json").write_text(json.dumps(scene))
    assert message in refused(
        "run", "scene.json", "-o", "out", "--write", *arguments, status=status
    )
    assert (tmp_path / "out/run.json").exists() == (status == 0)
