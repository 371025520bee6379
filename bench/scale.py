"""Long runs: memory from 1,000 to 100,000 frames, two threads, and resuming."""

import json
import shutil
import statistics
import tempfile
from pathlib import Path

from harness import PROGRAM, REPEATS, ROOT, judge, timed

SHORT, LONG = 1_000, 100_000
MOST_GROWTH, LEAST_SPEED_UP, MOST_RESUME_SECONDS = 1.15, 1.8, 10
# Small pictures, so that anything kept for each frame would show beside them.
SCENE = {
    "version": 1,
    "environment": [{"name": "floor", "box": {"min": [0, 0, -0.2], "max": [12, 12, 0]}}],
    "pools": {"crates": [{"box": [0.6, 0.8, 0.7]}]},
    "zones": {"bay": {"box": {"min": [1, 1, -1], "max": [11, 11, 3]}}},
    "populations": [{"name": "crates", "pool": "crates", "zone": "bay", "count": 10}],
    "cameras": [{"name": "top", "position": [6, 0, 6], "look_at": [6, 6, 0], "size": [64, 48]}],
}


def wall_seconds(*command: object) -> float:
    return timed(*command).clock_seconds


def measure_length(folder: Path) -> list[bool]:
    (folder / "scene.json").write_text(json.dumps(SCENE))
    megabytes = []
    for frames in (SHORT, LONG):
        out = folder / str(frames)
        command = [PROGRAM, "run", folder / "scene.json", "-o", out, "--frames", frames]
        command += ["--write", "coco,yolo", "--threads", 2]
        megabytes.append(timed(*command).megabytes)
        size = (out / "coco.json").stat().st_size / 1e6
        print(f"  {frames:>7,} frames: {megabytes[-1]:.1f} MB, with a coco.json of {size:.0f} MB")
    with (out / "coco.json").open() as coco:
        images = sum('"file_name"' in line for line in coco)
    print(f"  Resuming that finished run takes {wall_seconds(*command, '--resume'):.1f} s")
    command = [PROGRAM, "run", folder / "scene.json", "-o", folder / "plain", "--frames", LONG]
    timed(*command)
    seconds = wall_seconds(*command, "--resume")
    return [
        judge(f"coco.json lists {images:,} images", images == LONG),
        judge("memory is flat", megabytes[1] < MOST_GROWTH * megabytes[0]),
        judge(
            f"resuming one of manifests alone takes {seconds:.1f} s", seconds < MOST_RESUME_SECONDS
        ),
    ]


def measure_threads(folder: Path, frames: int, outputs: str) -> bool:
    command = [PROGRAM, "run", ROOT / "examples/warehouse.yaml", "-o", folder / "out"]
    command += ["--frames", frames, "--write", outputs, "--threads"]
    seconds: dict[int, list[float]] = {1: [], 2: []}
    for _ in range(REPEATS):
        for threads, times in seconds.items():
            times.append(wall_seconds(*command, threads))
            shutil.rmtree(folder / "out")
    one, two = (statistics.median(times) for times in seconds.values())
    claim = f"{frames:,} frames of {outputs}: {one:.1f} s on one thread, {two:.1f} s on two"
    return judge(f"{claim}, {one / two:.2f} x", one / two >= LEAST_SPEED_UP)


def run() -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        met = [measure_threads(folder, 400, "manifest"), measure_threads(folder, 4, "rgb,coco")]
        return all(met + measure_length(folder))
