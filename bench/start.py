"""How long the first answers take in the real warehouse, with boxes, a navmesh and people."""

import json
import shutil
import statistics
import tempfile
from pathlib import Path

import warehouse
from harness import PROGRAM, REPEATS, judge, timed

MOST_SECONDS = 0.5


def write_scene(folder: Path) -> Path:
    path = warehouse.write_scene(folder)
    scene = json.loads(path.read_text())
    scene["pools"]["staff"] = [{"person": {"preset": "adults", "poses": ["stand", "walk"]}}]
    staff = {"name": "staff", "pool": "staff", "zone": "hall", "count": 10, "domain": "navmesh"}
    scene["populations"].append(staff)
    scene["cameras"] = [{"name": "view", "position": [-1, -9.5, 2.5], "look_at": [0, 5, 0.5]}]
    path.write_text(json.dumps(scene))
    return path


def run() -> bool:
    met = []
    with tempfile.TemporaryDirectory() as folder:
        scene, out = write_scene(Path(folder)), Path(folder) / "out"
        jobs: dict[str, tuple[list[object], float]] = {
            "check": (["check", scene], MOST_SECONDS),
            "the first manifest": (["run", scene, "-o", out], MOST_SECONDS),
            "the first labelled image": (["run", scene, "-o", out, "--write", "rgb,masks,coco"], 1),
        }
        for name, (words, most) in jobs.items():
            seconds = []
            for _ in range(REPEATS):
                shutil.rmtree(out, ignore_errors=True)
                seconds.append(timed(PROGRAM, *words).clock_seconds)
            middle = statistics.median(seconds)
            met.append(judge(f"{name}: {middle:.2f} s by the clock (target {most})", middle < most))
    return all(met)
