"""Runs, and runs' folders, beyond the stated limits: each gets a quick answer in little memory."""

import json
import os
import struct
import zlib

import pytest
from pictures import ALL, small
from PIL import Image

GIBIBYTE = 1 << 30


@pytest.fixture
def run(populace, tmp_path):
    (tmp_path / "s.json").write_text(json.dumps(small()))
    populace("run", "s.json", "-o", "out", "--frames", 2, "--write", ALL)
    return tmp_path / "out"


@pytest.fixture
def faults(capped):
    return lambda: capped("verify", "out", status=1).stdout


@pytest.fixture
def damaged(capped, tmp_path):
    def report():
        capped("report", "out", status=0)
        first = json.loads((tmp_path / "out/report.json").read_text())["run"]["first_damaged"]
        return {one["file"]: one["problem"] for one in first}

    return report


def change(path, **members):
    path.write_text(json.dumps({**json.loads(path.read_text()), **members}))


def png(side, packed, bit_depth=8, color_type=2):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    header = struct.pack(">IIBBBBB", *side, bit_depth, color_type, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", packed) + chunk(b"IEND", b"")
    )


def zeros(mebibytes):
    """Packed to a thousandth, from one block that is repeated."""
    packer = zlib.compressobj()
    first, more = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    return first + more * (mebibytes - 1) + packer.flush()


@pytest.mark.parametrize(
    "spoil, message",
    [
        (lambda path: path.write_text("[" * 10_000_000), "deep"),
        (lambda path: os.truncate(path, 100 * GIBIBYTE), "limit of 64 MiB"),
        (lambda path: change(path, frames={"first": 0, "end": 10**12 + 1}), "frames.end"),
        (lambda path: change(path, frames={"first": 5, "end": 5}), "frames.end"),
    ],
)
def test_a_record_beyond_the_limits(run, refused, spoil, message):
    spoil(run / "run.json")
    for command in ("verify out", "report out", "merge out -o new", "run s.json -o out --resume"):
        error = refused(*command.split())
        assert "run.json" in error and message in error


def test_a_run_of_the_most_frames_is_only_unfinished(run, faults, capped):
    change(run / "run.json", frames={"first": 0, "end": 10**12})
    assert "999,999,999,997 more frames" in faults()
    assert "it has 2 of 1,000,000,000,000 frames" in capped("report", "out", status=0).stdout
    assert "lacks 999,999,999,998" in capped("merge", "out", "-o", "new", status=0).stderr


@pytest.mark.parametrize("file", ["manifests/000001.json", "annotations/000001.json"])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_text('{"a": ' + "[" * 10_000_000 + "]" * 10_000_000 + "\n}\n"),
        lambda path: os.truncate(path, 100 * GIBIBYTE),
    ],
    ids=["deep", "huge"],
)
def test_a_frames_record_beyond_the_limits(run, faults, damaged, file, spoil):
    spoil(run / file)
    # With a picture gone, the manifest is also read to see whether its camera was refused.
    (run / "depth/000001_a.exr").unlink()
    (*lines, _) = faults().splitlines()
    assert lines and all(line.startswith("frame 1: ") for line in lines)
    assert any(word in damaged()[file] for word in ("deep", "above the limit"))


def test_a_camera_of_an_absurd_size(run, faults):
    for file, key in {"manifests": "cameras", "annotations": "images"}.items():
        path = run / file / "000001.json"
        items = json.loads(path.read_text())[key]
        change(path, **{key: [{**item, "size": [16_384, 16_384]} for item in items]})
    (run / "masks/000001_a.png").write_bytes(png((16_384, 16_384), zeros(520), 16, 0))
    assert "frame 1: camera_lens" in faults()


def test_images_that_are_bombs_or_huge(run, faults, damaged):
    (run / "previews/000000_a.png").write_bytes(png((60_000, 60_000), zeros(3000)))
    (run / "previews/000001_b.png").write_bytes(png((40, 30), zeros(3000)))
    image = run / "images/000001_a.png"
    end = image.read_bytes()[-12:]
    os.truncate(image, GIBIBYTE + GIBIBYTE // 2)
    with image.open("ab") as file:
        file.write(end)
    found = faults()
    assert "000000_a.png: the image is 60000 x 60000 pixels, not 40 x 30" in found
    assert "images/000001_a.png: the file is above the limit of 64 MiB" in found
    # What an image holds beyond its last row is never unpacked.
    assert list(damaged()) == ["previews/000000_a.png"]


@pytest.mark.parametrize("frames", ["1000000000001", "5:1000000000001", "9" * 30])
def test_too_many_frames(run, refused, frames):
    assert "frames" in refused("run", "s.json", "-o", "new", "--frames", frames)
    assert not run.with_name("new").exists()


def test_a_texture_that_is_a_bomb_gives_its_pixels(capped, tmp_path):
    (tmp_path / "black.png").write_bytes(png((2, 2), zeros(3000)))
    (tmp_path / "floor.mtl").write_text("newmtl black\nKd 1 1 1\nmap_Kd black.png\n")
    corners = "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nvt 0 0\nf 1/1 2/1 3/1\n"
    (tmp_path / "floor.obj").write_text(f"mtllib floor.mtl\nusemtl black\n{corners}")
    scene = small(environment=[{"mesh": "floor.obj", "up": "z"}])
    (tmp_path / "s.json").write_text(json.dumps(scene))
    capped("run", "s.json", "-o", "out", "--write", "rgb", status=0)
    assert max(Image.open(tmp_path / "out/images/000000_a.png").getpixel((20, 29))) < 128
