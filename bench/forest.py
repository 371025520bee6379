"""One frame of a forest with undergrowth and class distances, at two sizes."""

import json
import math
import statistics
import tempfile
from pathlib import Path

from harness import PROGRAM, REPEATS, judge, placed_by, timed

SIZES = (100_000, 1_000_000)
SQUARE_METRES_EACH = 40
MOST_SECONDS, MOST_MEGABYTES, MOST_GROWTH = 20, 1000, 15


def write_hills(path: Path, side: float) -> None:
    """Rolling ground in cells of 20 m."""
    points = math.ceil(side / 20) + 1
    lines = [
        f"v {20 * x} {20 * y} {8 * math.sin(x / 3) * math.cos(y / 4):.3f}"
        for y in range(points)
        for x in range(points)
    ]
    for y in range(points - 1):
        first = y * points + 1
        lines += [
            f"f {i} {i + 1} {i + points + 1} {i + points}" for i in range(first, first + points - 1)
        ]
    path.write_text("\n".join(lines) + "\n")


def write_scene(folder: Path, size: int) -> Path:
    side = math.sqrt(size * SQUARE_METRES_EACH)
    write_hills(folder / "hills.obj", side)
    shared: dict[str, object] = {"zone": "all", "sink": 0.5, "representation": "instanced"}
    rules: dict[str, dict[str, object]] = {
        "oak": {"count": size // 10},
        "pine": {"count": size // 5},
        "bush": {"count": 2, "anchor": "oak", "domain": {"near": 4}},
        "rock": {"count": size // 2},
    }
    scene = {
        "version": 1,
        "environment": [{"mesh": "hills.obj", "up": "z"}],
        "pools": {name: [{"builtin": name, "scale": {"uniform": [0.8, 1.2]}}] for name in rules},
        "zones": {"all": {"box": {"min": [0, 0, -20], "max": [side, side, 20]}}},
        "populations": [own | shared | {"name": name, "pool": name} for name, own in rules.items()],
        "distances": [
            {"between": ["oak", "pine"], "min": 7},
            {"between": ["rock", "pine"], "max": 12},
            {"between": ["rock", "bush"], "min": 0.5, "mode": "footprint"},
        ],
    }
    (folder / "scene.json").write_text(json.dumps(scene))
    return folder / "scene.json"


def run() -> bool:
    seconds, megabytes, shares = [], [], []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            command = [
                PROGRAM,
                "run",
                write_scene(Path(folder), size),
                "--threads",
                1,
                "--write",
                "none",
            ]
            runs = [timed(*command) for _ in range(REPEATS)]
        placed = placed_by(runs[0])
        shares.append(placed / size)
        seconds.append(statistics.median(usage.seconds for usage in runs))
        megabytes.append(max(usage.megabytes for usage in runs))
        print(f"  {placed:>9,} placed in {seconds[-1]:.2f} s and {megabytes[-1]:.0f} MB")
    growth = seconds[1] / seconds[0]
    return all(
        [
            judge("nearly all that was asked for is placed", min(shares) > 0.99),
            judge(f"under {MOST_SECONDS} s", seconds[1] < MOST_SECONDS),
            judge(f"under {MOST_MEGABYTES} MB", megabytes[1] < MOST_MEGABYTES),
            judge(f"ten times the size takes {growth:.1f} x the time", growth < MOST_GROWTH),
        ]
    )
