"""Ten times as much of each thing must cost about ten times the time and memory, or less."""

import json
import math
import struct
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
from harness import PROGRAM, Usage, judge, placed_by, timed

# Above ten, since the larger job no longer fits the processor's caches.
MOST_GROWTH = 14
SQUARE_METRES_EACH = 6

Scene = dict[str, Any]


def yard(things: int, pool: list[Any], **rules: Any) -> Scene:
    side = math.sqrt(things * SQUARE_METRES_EACH)
    return {
        "version": 1,
        "environment": [{"box": {"min": [0, 0, -1], "max": [side, side, 0]}}],
        "pools": {"things": pool},
        "zones": {"all": {"box": {"min": [0, 0, -20], "max": [side, side, 20]}}},
        "populations": [
            {"name": "things", "pool": "things", "zone": "all", "count": things, **rules}
        ],
    }


def placements(size: int, _: Path) -> tuple[Scene, int]:
    return yard(size, [{"builtin": "crate"}], spacing={"mode": "footprint", "distance": 0.2}), 1


def frames(size: int, _: Path) -> tuple[Scene, int]:
    return yard(50, [{"builtin": "crate"}]), size


def populations(size: int, _: Path) -> tuple[Scene, int]:
    """Each has a pool, a zone and a class of its own."""
    scene = yard(20 * size, [])
    across = math.ceil(math.sqrt(size))
    width = scene["zones"]["all"]["box"]["max"][0] / across
    names = [f"p{number}" for number in range(size)]
    scene["pools"] = {name: [{"builtin": "crate"}] for name in names}
    for number, name in enumerate(names):
        x, y = number % across * width, number // across * width
        scene["zones"][name] = {"box": {"min": [x, y, -1], "max": [x + width, y + width, 2]}}
    rules = {"count": 20, "spacing": {"distance": 1}}
    scene["populations"] = [{"name": name, "pool": name, "zone": name, **rules} for name in names]
    return scene, 10


def pool_entries(size: int, _: Path) -> tuple[Scene, int]:
    return yard(size, [{"box": [0.5 + number / size / 2, 0.5, 0.5]} for number in range(size)]), 10


def write_hills(path: Path, side: float, triangles: int) -> None:
    """A GLB of rolling ground, with Z up."""
    points = round(math.sqrt(triangles / 2)) + 1
    x, y = numpy.meshgrid(*[numpy.linspace(0, side, points)] * 2)
    positions = (
        numpy.stack([x, y, numpy.sin(x / 30) * numpy.cos(y / 40)], -1).astype("<f4").reshape(-1, 3)
    )
    first = numpy.arange(points * points).reshape(points, points)[:-1, :-1].reshape(-1, 1)
    indices = (first + [0, 1, points + 1, 0, points + 1, points]).astype("<u4")
    extent = {"min": positions.min(0).tolist(), "max": positions.max(0).tolist()}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {
                "bufferView": 0,
                "componentType": 5126,
                "count": len(positions),
                "type": "VEC3",
                **extent,
            },
            {"bufferView": 1, "componentType": 5125, "count": indices.size, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": positions.nbytes},
            {"buffer": 0, "byteOffset": positions.nbytes, "byteLength": indices.nbytes},
        ],
        "buffers": [{"byteLength": positions.nbytes + indices.nbytes}],
    }
    head, data = json.dumps(document).encode(), positions.tobytes() + indices.tobytes()
    head += b" " * (-len(head) % 4)
    chunks = (
        struct.pack("<I4s", len(head), b"JSON")
        + head
        + struct.pack("<I4s", len(data), b"BIN")
        + data
    )
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def triangles(size: int, folder: Path) -> tuple[Scene, int]:
    """The same hills and crates, in finer triangles."""
    scene = yard(20_000, [{"builtin": "crate"}])
    write_hills(folder / "hills.glb", scene["zones"]["all"]["box"]["max"][0], size)
    scene["environment"] = [{"mesh": "hills.glb", "up": "z"}]
    return scene, 1


def people(size: int, _: Path) -> tuple[Scene, int]:
    pool = [{"person": {"preset": "adults", "poses": ["stand", "walk"]}}]
    return yard(size, pool, domain="navmesh"), 1


Maker = Callable[[int, Path], tuple[Scene, int]]
LARGER_SIZES: dict[Maker, int] = {
    placements: 1_000_000,
    frames: 20_000,
    populations: 5_000,
    pool_entries: 50_000,
    triangles: 5_000_000,
    people: 2_000,
}


def measure(make: Maker, size: int) -> Usage:
    with tempfile.TemporaryDirectory() as name:
        scene, frame_count = make(size, Path(name))
        path = Path(name) / "scene.json"
        path.write_text(json.dumps(scene))
        usage = timed(
            PROGRAM, "run", path, "--frames", frame_count, "--threads", 1, "--write", "none"
        )
    requested = frame_count * sum(rules["count"] for rules in scene["populations"])
    if placed_by(usage) < 0.99 * requested:
        raise SystemExit(f"{make.__name__} placed too few to be timed:\n{usage.output}")
    return usage


def run() -> bool:
    met = []
    for make, size in LARGER_SIZES.items():
        small, large = measure(make, size // 10), measure(make, size)
        time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
        claim = f"{size:,} {make.__name__.replace('_', ' ')}: {large.seconds:.2f} s and "
        claim += (
            f"{large.megabytes:.0f} MB, which is {time:.1f} x and {memory:.1f} x a tenth of them"
        )
        met.append(judge(claim, max(time, memory) <= MOST_GROWTH))
    return all(met)
