"""Rigged, dressed MakeHuman bodies on one thread, against a recorded baseline of MPFB."""

import json
import statistics
import tempfile
from pathlib import Path

from harness import DATA, PROGRAM, REPEATS, judge, timed

# Seconds a body for MPFB 2.0.17 in Blender, on one thread of an AMD EPYC. It is not run here.
RECORDED_BASELINE = 2.7
LEAST_RATIO, CROWD, MOST_MEGABYTES = 200, 200, 2000
SCENE = {
    "version": 1,
    "environment": [{"name": "floor", "box": {"min": [0, 0, -0.2], "max": [30, 30, 0]}}],
    "pools": {"crowd": [{"person": {"preset": "adults", "body": "makehuman"}}]},
    "zones": {"square": {"box": {"min": [1, 1, -1], "max": [29, 29, 3]}}},
    "populations": [{"name": "crowd", "pool": "crowd", "zone": "square", "count": CROWD}],
    "cameras": [{"name": "top", "position": [15, -15, 15], "look_at": [15, 12, 0]}],
}


def judge_crowd(folder: Path, output: str) -> bool:
    options = ["--assets", DATA / "makehuman", "--threads", 1, "--write", output]
    usage = timed(PROGRAM, "run", folder / "crowd.json", "-o", folder / output, *options)
    placements = json.loads((folder / output / "manifests/000000.json").read_text())["placements"]
    count = len({placement["person"]["seed"] for placement in placements})
    return judge(
        f"a frame of {count} people as {output}: {usage.seconds:.1f} s, "
        f"{usage.megabytes:,.0f} MB (target {MOST_MEGABYTES:,})",
        count == CROWD and usage.megabytes < MOST_MEGABYTES,
    )


def run() -> bool:
    runs = [timed(PROGRAM.with_name("bodies_bench")).output.split() for _ in range(REPEATS)]
    opening, first, later, same = (statistics.median(map(float, column)) for column in zip(*runs))
    print(f"  Populace {later * 1e3:.1f} ms a body; MPFB, recorded: {RECORDED_BASELINE} s")
    print(f"  {first * 1e3:.0f} ms each for the first eight, which read their targets and assets")
    print(f"  That is {RECORDED_BASELINE / first:.0f} x the recorded baseline")
    ratio = RECORDED_BASELINE / later
    met = [
        judge(
            f"the same work: {same:.0f} of 8 are rigged, dressed and as tall as MPFB's", same == 8
        ),
        judge(f"{ratio:.0f} x the recorded baseline (target {LEAST_RATIO})", ratio >= LEAST_RATIO),
        judge(f"the library opens in {opening:.2f} s (target 1)", opening < 1),
    ]
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "crowd.json").write_text(json.dumps(SCENE))
        met += [judge_crowd(Path(folder), output) for output in ("glb", "usd", "rgb")]
    return all(met)
