"""The limits of scenes, rule sets, clips and MakeHuman's files: each is refused, and says which."""

import gzip
import json
import os
import random
import struct
import zipfile
import zlib

import actors
import pytest
from scenes import CUBE, FLOOR, scene
from studio_client import home, open_studio, studio  # noqa: F401

MEBIBYTE = 1 << 20
CAMERA = {"position": [0, -5, 2], "look_at": [0, 0, 0]}


def person(**settings):
    return scene(pool=[{"person": {"preset": "adults", **settings}}])


def top(**sections):
    return {**scene(), **sections}


def camera(**settings):
    return top(cameras=[{**CAMERA, **settings}])


def groups(count, members):
    """Each holds `members` of the next, and the last one cube."""
    nested = {f"g{i}": [{"group": f"g{i + 1}"}] * members for i in range(count)}
    return {**nested, f"g{count}": [{"pool": "things"}]}


def anchored(count):
    """Each population is anchored on the next, and the last on the first."""
    rules = {"pool": "things", "count": 1, "domain": "beside"}
    return [{"name": f"p{i}", "anchor": f"p{(i + 1) % count}", **rules} for i in range(count)]


def zigzag(count):
    return [[i, i % 2] for i in range(count)]


SCENES = {
    "count": (lambda: scene(count=10**15 + 1), "from 0 to 1000000000000000"),
    "drawn count": (lambda: scene(count={"log_normal": [1e14, 10]}), "at most 1000000000000000"),
    "density": (lambda: scene(count={"density": 1e6 + 1}), "at most 1000000"),
    "attempts": (lambda: scene(attempts=100_001), "from 1 to 100000"),
    "name": (lambda: scene(name="a" * 4097), "longer than 4,096 bytes"),
    "coordinate": (lambda: scene([{**FLOOR, "position": [2e8, 0, 0]}]), "at most 100000000"),
    "choices": (lambda: scene(yaw={"choice": [0] * 4097}), "1 to 4,096 values"),
    "corners": (lambda: scene(zone={"polygon": zigzag(4097), "z": [0, 1]}), "3 to 4,096 different"),
    "points": (lambda: scene(domain={"spline": {"points": zigzag(100_001)}}), "2 to 100,000"),
    "lanes": (lambda: scene(domain={"spline": {"points": zigzag(2), "lanes": [{}] * 65}}), "64"),
    "levels": (lambda: scene(domain={"grid": {"cell": 1, "levels": [0] * 1025}}), "1 to 1,024"),
    "colliders": (lambda: scene(pool=[{**CUBE, "colliders": [FLOOR["box"]] * 65}]), "0 to 64"),
    "sockets": (
        lambda: scene(pool=[{**CUBE, "sockets": {f"s{i}": [0, 0, 0] for i in range(1025)}}]),
        "more than 1,024 sockets",
    ),
    "tiles": (lambda: scene([{**FLOOR, "tiles": [100_001, 1]}]), "from 1 to 100000"),
    "tiles' parts": (lambda: scene([{**FLOOR, "tiles": [1001, 1000]}]), "1,000,000 parts"),
    "triangles": (lambda: scene([{**FLOOR, "tiles": [10**5] * 2}]), "100,000,000 triangles"),
    "cast": (lambda: person(cast=10**6 + 1), "from 1 to 1000000"),
    "variants": (lambda: person(variants=1025), "from 1 to 1024"),
    "colours": (lambda: person(wear={"hard_hat": {"colors": ["red"] * 257}}), "1 to 256"),
    "doubling groups": (lambda: top(groups=groups(60, 2)), "more than 256 members"),
    "deep groups": (lambda: top(groups=groups(20_000, 1)), "more than 256 members"),
    "many groups": (
        lambda: top(groups={f"g{i}": [{"pool": "things"}] * 250 for i in range(401)}),
        "more than 100,000 members",
    ),
    "group cycle": (
        lambda: top(groups={**groups(2, 1), "g2": [{"group": "g0"}]}),
        "cycle: 'g0' holds 'g1' holds 'g2' holds 'g0'",
    ),
    "anchor cycle": (lambda: top(populations=anchored(20_000)), "cycle: 'p0' needs 'p1' needs"),
    "anchors": (
        lambda: scene(
            before=[{"name": f"a{i}", "class": "a"} for i in range(3200)]
            + [{**one, "anchor": {"class": "a"}} for one in anchored(3200)]
        ),
        "more than 10,000,000 classes or anchors",
    ),
    "grounds": (
        lambda: scene([{"builtin": "cone"}] * 3200, before=[{"name": i} for i in range(3200)]),
        "limit of 10,000,000",
    ),
    "image side": (lambda: camera(size=[16_385, 1]), "from 1 to 16384"),
    "image": (lambda: camera(size=[16_384, 4097]), "limit of 67,108,864 pixels"),
    "cameras": (lambda: top(cameras=[CAMERA] * 1001), "0 to 1,000 cameras"),
    "sights": (lambda: camera(must_see=["things"] * 65), "0 to 64 things"),
    "lamps": (
        lambda: top(lights={"lamps": [{"zone": "area", "count": 10**9}]}),
        "more than 4,096 lamps",
    ),
    "tints": (lambda: top(looks={"tints": [{}] * 257}), "0 to 256 tints"),
    "samples": (lambda: top(render={"samples": 4097}), "from 1 to 4096"),
    "classes": (lambda: top(classes=list(range(65_536))), "0 to 65,535 classes"),
}


@pytest.mark.parametrize("name", SCENES)
def test_a_scene(refused, tmp_path, name):
    make, words = SCENES[name]
    (tmp_path / "s.json").write_text(json.dumps(make()))
    message = refused("check", "s.json")
    assert message.startswith("s.json:1:") and words in message and len(message) < 500


def png_header(width, height):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(b"")) + chunk(b"IEND", b"")


def test_a_spreads_image(refused, tmp_path):
    (tmp_path / "a.png").write_bytes(png_header(12_000, 12_000))
    (tmp_path / "s.json").write_text(json.dumps(scene(spread={"image": "a.png"})))
    assert "limit of 134,217,728 pixels" in refused("check", "s.json")


@pytest.mark.parametrize("key", ["preset", "conditions", "catalog", "poses"])
def test_a_persons_file_that_is_endless_or_huge(refused, tmp_path, key):
    name = "a.bvh" if key == "poses" else "a.json"
    (tmp_path / "s.json").write_text(json.dumps(person(**{key: name})))
    os.mkfifo(tmp_path / name)
    assert "name a file" in refused("check", "s.json")
    (tmp_path / name).unlink()
    with open(tmp_path / name, "wb") as file:
        file.truncate(257 * MEBIBYTE)
    assert f"limit of {256 if key == 'poses' else 64} MiB" in refused("check", "s.json")


def rules(axes, values, exclusions=()):
    named = {f"a{axis}": [f"v{value}" for value in range(values)] for axis in range(axes)}
    return {"version": 1, "axes": named, "mandatory": list(named), "exclusions": list(exclusions)}


def entangled():
    """Only 30 of the other axes' values together can bar all of the first's."""
    chance = random.Random(1)
    bars = [
        {
            "when": {f"a{chance.randrange(1, 20)}": f"v{chance.randrange(30)}"},
            "bar": {"a0": f"v{i}"},
        }
        for i in list(range(30)) * 8
    ]
    return rules(20, 30, bars)


EVERY = [f"v{value}" for value in range(5000)]
RULE_SETS = {
    "axes": (lambda: rules(65, 1), "may have 64 axes"),
    "values": (lambda: rules(1, 10_001), "may have 10,000 values"),
    "pairs": (
        lambda: rules(2, 5000, [{"when": {"a0": EVERY}, "bar": {"a1": EVERY}}]),
        "may bar 100,000 pairs",
    ),
    "steps": (entangled, "too entangled to check"),
}


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_rule_set(refused, tmp_path, name):
    make, words = RULE_SETS[name]
    (tmp_path / "r.json").write_text(json.dumps(make()))
    assert words in refused("conditions", "--rules", "r.json")


def test_a_seed_and_a_presets_numbers(refused, tmp_path):
    assert "4,300" in refused("people", "--seed", "9" * 4301)
    (tmp_path / "p.json").write_text('{"batch": {"count": 1e16}}')
    assert "at most 1000000000000000" in refused("people", "--preset", "p.json", "--batch")


def test_a_long_condition_is_refused_before_it_is_made_for_each_run(refused, tmp_path):
    long = {"version": 1, "axes": {"a": ["x" * 100_000]}, "mandatory": "a"}
    (tmp_path / "r.json").write_text(json.dumps(long))
    command = ["imagine", "--dry-run", "--api", "webui", "--prompt", "{condition}", "--runs"]
    for source in (["--rules", "r.json", "--dynamic"], ["--condition", "x" * 100_000]):
        assert "limit of 10,000 bytes" in refused(*command, 100_000, *source)
    assert "1 to 100,000 images" in refused(*command, 100_000, "--batch-size", 2)


ONE_JOINT = "HIERARCHY ROOT a { CHANNELS 1 Xrotation } MOTION Frames: %d Frame Time: 1\n"
CLIPS = {
    "frames": (lambda: ONE_JOINT % 10**18 + "0\n", "more than 250,000 frames"),
    "promised": (lambda: ONE_JOINT % 250_000 + "0\n", "promises 250,000 frames but holds 1"),
    "more": (lambda: ONE_JOINT % 1 + "0\n" * 10**7, "promises 1 frame but holds 10,000,000"),
    "wide": (lambda: ONE_JOINT % 1 + "0 " * 10**7, "has 10,000,000 numbers"),
    "deep": (
        lambda: actors.write().replace("End Site", "JOINT a {" * 2000 + "End Site", 1),
        "more than 2,000 joints",
    ),
}


@pytest.mark.parametrize("name", CLIPS)
def test_a_clip(refused, tmp_path, name):
    make, words = CLIPS[name]
    (tmp_path / "a.bvh").write_text(make())
    (tmp_path / "s.json").write_text(json.dumps(person(poses="a.bvh")))
    assert words in refused("check", "s.json")


def test_a_librarys_files(populace, refused, tmp_path):
    files = {
        "clothes/a.mhclo": b"verts 0\n" + b"1\n" * 1_000_001,
        "clothes/b.mhclo": b"obj_file gone.obj\n" * 500_000,
        "skins/a.mhmat": b"diffuseTexture gone.png\n" * 500_000 + b"diffuseTexture a.png\n",
        "skins/a.png": png_header(8193, 8192),
        # A gigabyte, since gzip's members follow each other.
        "targets/a.target.gz": gzip.compress(b"\n" * MEBIBYTE) * 1024,
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    refused("assets", "--assets", ".", status=0)
    found = json.loads(populace("assets", "--assets", ".", "--json").stdout)
    causes = ["more than 1,000,000 vertices", "gone.obj", "8,192 x 8,192", "limit of 64 MiB"]
    for fault, cause in zip(found["broken"], causes, strict=True):
        assert cause in fault


def bone(parent="", **end):
    end = {"strategy": "VERTEX", "vertex_index": 0, **end}
    return {"parent": parent, "head": end, "tail": end}


RIGS = {
    "bones": ({f"b{i}": bone() for i in range(2001)}, "from 1 to 2,000 bones"),
    "own parent": ({"a": bone("a")}, "lead to no root"),
    "cycle": ({"root": bone(), "a": bone("b"), "b": bone("a")}, "lead to no root"),
    "vertices": ({"a": bone(strategy="MEAN", vertex_indices=[0] * 1001)}, "at most 1,000 vertices"),
}


@pytest.mark.parametrize("name", RIGS)
def test_a_rig(refused, data, tmp_path, name):
    (tmp_path / "rigs").mkdir()
    (tmp_path / "rigs/mine.json").write_text(json.dumps(RIGS[name][0]))
    folders = ["--assets", data / "makehuman", "--assets", "."]
    assert RIGS[name][1] in refused("people", *folders, "--rig", "custom.mine", "-o", "a.glb")


def claiming(path, size):
    """Makes the zip's directory say that its last file unpacks to `size` bytes."""
    whole = bytearray(path.read_bytes())
    struct.pack_into("<I", whole, whole.rindex(b"PK\x01\x02") + 24, size)
    path.write_bytes(whole)


@pytest.mark.parametrize(
    "files, size, claim, words",
    [
        (100_001, 0, None, "over 100,000 files"),
        (1, 65 * MEBIBYTE, None, "far more than a pack of its size"),
        (1, 1, 257 * MEBIBYTE, "over 256 MiB"),
        (1, MEBIBYTE, 10, "damaged"),
    ],
)
def test_a_pack(refused, tmp_path, files, size, claim, words):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("clothes/a", bytes(size))
        archive.filelist *= files  # Its directory lists that one so many times.
    if claim:
        claiming(tmp_path / "a.zip", claim)
    assert words in refused("assets", "--assets", "lib", "--add", "a.zip")
    assert not (tmp_path / "lib").exists()


def test_the_studios_files_and_heads(studio, home):  # noqa: F811
    text = "#" * (4 * MEBIBYTE + 1)
    (home / "a.yaml").write_text(text)
    assert "limit of 4 MiB" in studio.ask("/api/file", status=400, name="a.yaml")["error"]
    saving = {"name": "b.yaml", "text": text, "stamp": ""}
    assert "limit of 4 MiB" in studio.ask("/api/save", saving, 400)["error"]
    for count, status in ((8, 200), (20, 400)):
        headers = {f"X-{number}": "a" * 4000 for number in range(count)}
        assert studio.send("/api/about", headers=headers).status == status
    assert studio.ask("/api/files", extensions="yaml") == ["a.yaml"]
