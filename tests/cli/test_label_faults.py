"""`verify` finds damaged pictures, and labels that are out of step."""

import json

import numpy as np
import pytest
from pictures import ALL, small
from PIL import Image


def replace(old, new):
    def change(path):
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))

    return change


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-9])


def gouge(path):
    """Both ends stay, so only reading all of it tells."""
    data = path.read_bytes()
    path.write_bytes(data[:-60] + data[-20:])


def smudge(path):
    ids = np.array(Image.open(path))
    ids[0, 0] = 2
    Image.fromarray(ids.astype(np.int32)).save(path)


def shrink(path):
    Image.open(path).resize((20, 15)).save(path)


RECORD = "annotations/000001.json"


@pytest.mark.parametrize(
    "file, change, message",
    [
        ("images/000001_a.png", cut_short, "is not whole"),
        ("images/000001_a.png", gouge, "damaged or cut short"),
        ("images/000001_a.png", shrink, "20 x 15 pixels, not 40 x 30"),
        ("normals/000001_b.png", lambda path: path.unlink(), "is missing"),
        ("depth/000001_b.exr", cut_short, "is not whole"),
        ("masks/000001_a.png", smudge, "differs from the labels' masks in 1 pixel"),
        ("labels/000001_a.txt", replace("\n0 ", "\n1 "), "row 2 is not its label's"),
        ("labels/000001_a.txt", lambda path: path.write_text(""), "it is empty; delete it"),
        ("previews/000001_b.png", gouge, "damaged or cut short"),
        ("masks/000001_b.png", cut_short, "is not whole"),
        ("labels/000001_b.txt", cut_short, "is not whole"),
        ("coco.json", cut_short, "is not whole"),
        ("coco.json", replace('"area": 100', '"area": 101'), "is not what the run gives"),
        ("val.txt", replace("000001_b", "000000_b"), "is not what the run gives"),
        ("data.yaml", lambda path: path.unlink(), "is missing"),
        (RECORD, cut_short, "is not whole"),
        (RECORD, gouge, "damaged or cut short"),
        (RECORD, replace('"id": 2', '"id": 3'), "shows nothing with the label's id"),
        (RECORD, replace('"door"', '"wall"'), "the label's class is 'wall'"),
        (RECORD, replace('"pixels": 100', '"pixels": 99'), "counts 99 pixels"),
        (RECORD, replace('"box": [5, ', '"box": [6, '), "does not fit its visible box"),
        (RECORD, replace('"center": [-2,', '"center": [-2.01,'), "3D box is not where"),
        (RECORD, replace('"frame": 1', '"frame": 0'), "are not the manifest's"),
    ],
)
def test_verify_finds_damaged_pictures_and_labels(shoot, populace, file, change, message):
    folder = shoot(small(), ALL, 2)
    change(folder / file)
    found = populace("verify", folder, status=1).stdout
    assert any(file in line and message in line for line in found.splitlines()), found


def test_verify_reads_a_jpeg_image_to_its_end(shoot, populace):
    folder = shoot(small(render={"format": "jpeg"}), "rgb")
    image = folder / "images/000000_b.jpg"
    # A small gap can leave a valid JPEG. Keep both ends, but too few bits for its 60 blocks.
    data = image.read_bytes()
    start_of_scan = data.index(b"\xff\xda")
    image.write_bytes(data[: start_of_scan + 20] + data[-2:])
    assert "000000_b.jpg: this is not a whole JPEG" in populace("verify", folder, status=1).stdout


@pytest.mark.parametrize("pixels, warns", [(100, False), (101, True)])
def test_a_run_with_no_label_says_so(populace, tmp_path, pixels, warns):
    (tmp_path / "scene.json").write_text(json.dumps(small(labels={"min_pixels": pixels})))
    warnings = populace("run", "scene.json", "-o", "out", "--write", "rgb,yolo").stderr
    assert ("no image of the 1 frame made has a label" in warnings) == warns
