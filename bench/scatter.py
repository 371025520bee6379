"""A million things a metre apart on a flat floor, beside a bare dart thrower and Blender."""

import json
import math
import statistics
import tempfile
from pathlib import Path

from harness import BLENDER, PROGRAM, REPEATS, ROOT, judge, placed_by, timed

DART_THROWER = ROOT / "build" / "dart_thrower"
COUNT, CHECKED_COUNT, DENSITY, ATTEMPTS = 1_000_000, 100_000, 0.45, 100
MOST_OF_DARTS, LEAST_OF_BLENDER, MOST_MEGABYTES = 4, 10, 400


def side_for(count: int) -> float:
    return math.sqrt(count / DENSITY)


def write_scene(folder: Path, count: int) -> Path:
    side = side_for(count)
    rules: dict[str, object] = {
        "count": count,
        "attempts": ATTEMPTS,
        "spacing": {"distance": 1},
        "collision": "disabled",
    }
    scene = {
        "version": 1,
        "environment": [{"name": "floor", "box": {"min": [0, 0, -1], "max": [side, side, 0]}}],
        "pools": {"posts": [{"box": [0.2, 0.2, 1]}]},
        "zones": {"all": {"box": {"min": [0, 0, -1], "max": [side, side, 2]}}},
        "populations": [rules | {"name": "posts", "pool": "posts", "zone": "all"}],
    }
    (folder / "scene.json").write_text(json.dumps(scene))
    return folder / "scene.json"


def attempts_for_each(folder: Path) -> float:
    """In a smaller frame, which the checker has passed."""
    timed(PROGRAM, "run", write_scene(folder, CHECKED_COUNT), "-o", folder / "out")
    timed(PROGRAM, "verify", folder / "out")
    [books] = json.loads((folder / "out/manifests/000000.json").read_text())["populations"]
    return float(1 + sum(books["rejections"].values()) / books["placed"])


def run() -> bool:
    ours, darts, blenders = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        attempts = attempts_for_each(Path(folder))
        scene = write_scene(Path(folder), COUNT)
        for _ in range(REPEATS):
            ours.append(timed(PROGRAM, "run", scene, "--threads", 1, "--write", "none"))
            darts.append(timed(DART_THROWER, COUNT, side_for(COUNT), ATTEMPTS))
            blenders.append(
                timed(*BLENDER, ROOT / "bench/scatter_blender.py", "--", side_for(COUNT))
            )

    # Our time includes starting and loading; the peers' leaves them out.
    dart, blender = darts[0].result, blenders[0].result
    placed = [placed_by(ours[0]), dart["placed"], blender["placed"]]
    seconds = [statistics.median(usage.seconds for usage in ours)]
    seconds += [
        statistics.median(usage.result["seconds"] for usage in runs) for runs in (darts, blenders)
    ]
    megabytes = [max(usage.megabytes for usage in runs) for runs in (ours, darts, blenders)]
    for row in zip(["Populace", "Dart thrower", "Blender"], placed, seconds, megabytes):
        print("  {:<14}{:>10,} points in {:.2f} s and {:.0f} MB".format(*row))
    each = [time / count for time, count in zip(seconds, placed)]
    of_darts, of_blender = each[0] / each[1], each[2] / each[0]
    dart_attempts = dart["attempts"] / dart["placed"]
    return all(
        [
            judge(
                f"the same work: counts within 3%; {attempts:.2f} attempts each, and the darts "
                f"{dart_attempts:.2f}; Blender's points {blender['least']:.3f} m apart",
                all(abs(count / COUNT - 1) < 0.03 for count in placed)
                and abs(attempts / dart_attempts - 1) < 0.03
                and blender["least"] > 0.999,
            ),
            judge(
                f"{of_darts:.1f} x the dart thrower's time (target {MOST_OF_DARTS})",
                of_darts <= MOST_OF_DARTS,
            ),
            judge(
                f"{of_blender:.1f} x Blender (target {LEAST_OF_BLENDER})",
                of_blender >= LEAST_OF_BLENDER,
            ),
            judge(
                f"{megabytes[0]:.0f} MB (target {MOST_MEGABYTES})", megabytes[0] < MOST_MEGABYTES
            ),
        ]
    )
