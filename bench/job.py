"""The whole job: labelled images of the real warehouse with twenty MakeHuman workers, as files."""

import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

import warehouse
from harness import DATA, PROGRAM, Usage, judge, timed

IMAGES = int(os.environ.get("POPULACE_JOB_IMAGES", 1000))
WORKERS, OUTPUTS = 20, "rgb,masks,coco,yolo"
WARM_UP, TIMED = 10, 40


def describe(workers: int = WORKERS, size: tuple[int, int] = (640, 480)) -> dict[str, Any]:
    """Lights and render settings are the defaults. Each frame has new people and a new view."""
    wear = {"hard_hat": {"class": "hard hat"}, "safety_vest": {"class": "vest"}}
    person = {"preset": "adults", "body": "makehuman", "wear": wear}
    staff = {"name": "staff", "class": "person", "pool": "staff", "zone": "hall", "count": workers}
    camera = {"name": "view", "zone": "hall", "height": {"uniform": [1.6, 3]}, "size": size}
    return {
        "version": 1,
        "environment": [{"name": "hall", "mesh": str(warehouse.MESH)}],
        "pools": {"staff": [{"person": person | {"poses": ["stand", "walk", "reach", "crouch"]}}]},
        "zones": {"hall": {"box": {"min": [-6.85, -10.3, -1], "max": [6.85, 10.3, 3]}}},
        "populations": [staff | {"ground": ["hall/Ground*"]}],
        "cameras": [camera | {"look_at": "staff", "distance": {"uniform": [4, 10]}}],
    }


def make(folder: Path, scene: dict[str, Any], frames: int, outputs: str, threads: int = 1) -> Usage:
    """Runs the scene into `folder / "out"`."""
    (folder / "scene.json").write_text(json.dumps(scene))
    shutil.rmtree(folder / "out", ignore_errors=True)
    options = ["--frames", frames, "--write", outputs, "--threads", threads]
    options += ["--assets", DATA / "makehuman", "-o", folder / "out"]
    return timed(PROGRAM, "run", folder / "scene.json", *options)


def whole_job(folder: Path) -> bool:
    usage = make(folder, describe(), IMAGES, OUTPUTS, os.cpu_count() or 1)
    seconds = usage.clock_seconds
    coco = json.loads((folder / "out" / "coco.json").read_text())
    images, labels = len(coco["images"]), len(coco["annotations"])
    print(f"  {images:,} images with {labels:,} labels, on {os.cpu_count()} cores: {seconds:.0f} s")
    print(
        f"  {images / seconds:.2f} images/s by the clock, {images / usage.seconds:.2f} a second of "
        f"the processor, and {usage.megabytes:,.0f} MB"
    )
    files = len(list(folder.glob("out/images/*.png")))
    manifests = [json.loads(path.read_text()) for path in folder.glob("out/manifests/*.json")]
    return judge(
        f"every frame has {WORKERS} workers and its image, and they have labels",
        IMAGES == files == images < labels
        and {len(manifest["placements"]) for manifest in manifests} == {WORKERS},
    )


def where_the_time_goes(folder: Path) -> None:
    """Each step's time is what it adds to a shorter run, once its first frames have read files."""
    steps = {
        "manifest": "making and placing the people",
        "masks,coco,yolo": "indexing them for rays, masks, labels and their files",
        OUTPUTS: "light, colour and its file",
    }
    before = 0.0
    for outputs, name in steps.items():
        first, more = (make(folder, describe(), n, outputs).seconds for n in (WARM_UP, TIMED))
        each = (more - first) / (TIMED - WARM_UP)
        print(f"  {(each - before) * 1e3:5.0f} ms an image: {name}")
        before = each
    print(f"  The first image takes {make(folder, describe(), 1, OUTPUTS).seconds:.1f} s")


def grows_with_the_job(folder: Path, name: str, small: Any, large: Any) -> bool:
    """A frame's time leaves out the first two frames; the memory is the whole run's."""

    def cost(scene: dict[str, Any], frames: int) -> tuple[float, float]:
        first, more = (make(folder, scene, n, OUTPUTS) for n in (2, 2 + frames))
        return (more.seconds - first.seconds) / frames, more.megabytes

    (seconds, megabytes), (more_seconds, more_megabytes) = cost(small, 10), cost(large, 3)
    return judge(
        f"ten times the {name}: {more_seconds / seconds:.1f} x the time, and "
        f"{more_megabytes:,.0f} MB for {megabytes:,.0f} (target 10 x)",
        more_seconds <= 10 * seconds and more_megabytes <= 10 * megabytes,
    )


def run() -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        met = [whole_job(folder)]
        where_the_time_goes(folder)
        met.append(grows_with_the_job(folder, "people", describe(10), describe(100)))
        met.append(grows_with_the_job(folder, "pixels", describe(), describe(size=(2024, 1518))))
    return all(met)
