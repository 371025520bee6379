"""Colour, depth and masks of the warehouse's frames, beside TinyRenderer and Cycles."""

import json
import shutil
import statistics
import tempfile
from pathlib import Path
from typing import Any

import images_peer as work
import numpy
import warehouse
from harness import BLENDER, PROGRAM, PYBULLET, REPEATS, ROOT, judge, timed
from PIL import Image

IN_MEMORY = ROOT / "build" / "images_in_memory"
OUR_FRAMES, PYBULLET_FRAMES, CYCLES_FRAMES = 60, 12, 4
OUTPUTS = "rgb,depth,masks,coco,yolo"
RECORDED_PYBULLET_RATE = 6.25  # On one thread of an AMD EPYC.
LEAST_UNSHADOWED, LEAST_SHADOWED, MOST_FILES, MOST_MEGABYTES = 3, 7, 2, 500
# A single image must use both cores, though its loading and writing cannot.
LARGE_SIZE, LEAST_SPEED_UP = [4096, 3072], 1.5


def write_scene(folder: Path, shadows: bool) -> Path:
    """TinyRenderer has an even ambient light, and Cycles is spared one."""
    folder.mkdir()
    path = warehouse.write_scene(folder)
    scene = json.loads(path.read_text())
    scene["pools"]["boxes"][0]["color"] = work.BOX_COLOR
    camera = {"name": "view", "position": work.EYE, "look_at": work.TARGET}
    scene["cameras"] = [camera | {"fov": work.FIELD_OF_VIEW, "size": [work.WIDTH, work.HEIGHT]}]
    scene["lights"] = {
        "sun": {"direction": work.SUN, "angle": 0},
        "sky": False if shadows else {"color": [1, 1, 1]},
    }
    scene["render"] = {"samples": 1, "shadows": shadows}
    path.write_text(json.dumps(scene))
    return path


def seconds_of(*command: object) -> float:
    return timed(*command).result["seconds"]


def write_run(scene: Path, name: str, frames: int, outputs: str) -> tuple[Path, float, float]:
    """The folder, the CPU seconds and the megabytes."""
    out = scene.parent / name
    shutil.rmtree(out, ignore_errors=True)
    options = ["--frames", frames, "--threads", 1, "--write", outputs]
    usage = timed(PROGRAM, "run", scene, "-o", out, *options)
    return out, usage.seconds, usage.megabytes


def seconds_with_files(scene: Path) -> tuple[float, float]:
    """For each image after the first, and the run's megabytes."""
    _, one, _ = write_run(scene, "files", 1, OUTPUTS)
    _, more, megabytes = write_run(scene, "files", 1 + OUR_FRAMES, OUTPUTS)
    return (more - one) / OUR_FRAMES, megabytes


def is_same_work(name: str, run: Path, theirs: Any) -> bool:
    """Compares the first images. The lighting models differ, so colours need only go together."""
    color = numpy.array(Image.open(run / "images" / "000000_view.png"))
    ids = numpy.array(Image.open(run / "masks" / "000000_view.png"))
    # The file ends with its rows, uncompressed, each after 8 bytes of its own header.
    rows = (run / "depth" / "000000_view.exr").read_bytes()[-4 * work.HEIGHT * (work.WIDTH + 2) :]
    depth = numpy.frombuffer(rows, "<f4").reshape(work.HEIGHT, -1)[:, 2:]

    masks = (ids == theirs["ids"])[(ids > 0) | (theirs["ids"] > 0)].mean()
    depths = (abs(depth - theirs["depth"]) <= 0.02 * depth).mean()
    drawn = (depth > 0) & (theirs["depth"] > 0)
    colors = numpy.corrcoef(color[drawn].ravel(), theirs["color"][drawn].ravel())[0, 1]
    return judge(
        f"the same work as {name}: {masks:.1%} of masks and {depths:.1%} of depths agree, "
        f"and colours correlate by {colors:.2f}",
        bool(masks > 0.95 and depths > 0.95 and colors > 0.8),
    )


def compare(name: str, scene: Path, peer: list[object], frames: int, least: float) -> bool:
    """`peer` is the start of its command, or empty for the recorded baseline."""
    frames_run = write_run(scene, "frames", frames, "manifest")[0]
    first_image = scene.parent / "peer.npz"
    ours, files, theirs = [], [], []
    for _ in range(REPEATS):
        ours.append(seconds_of(IN_MEMORY, scene, OUR_FRAMES) / OUR_FRAMES)
        files.append(seconds_with_files(scene))
        if peer:
            theirs.append(seconds_of(*peer, frames_run, first_image) / frames)
    rate, peer_rate = 1 / statistics.median(ours), RECORDED_PYBULLET_RATE
    if peer:
        peer_rate = 1 / statistics.median(theirs)
    file_rate = 1 / statistics.median(seconds for seconds, _ in files)
    megabytes = max(megabytes for _, megabytes in files)
    print(f"  Populace {rate:.1f} images/s, {file_rate:.1f} with files; {name} {peer_rate:.2f}")
    ratio, cost = rate / peer_rate, rate / file_rate
    return all(
        [
            not peer or is_same_work(name, scene.parent / "files", numpy.load(first_image)),
            judge(f"{ratio:.1f} x {name} (target {least})", ratio >= least),
            judge(f"{cost:.2f} x the time with files (target {MOST_FILES})", cost <= MOST_FILES),
            judge(f"{megabytes:.0f} MB (target {MOST_MEGABYTES})", megabytes < MOST_MEGABYTES),
        ]
    )


def shares_one_image(folder: Path) -> bool:
    """One large image with the default lights and settings, from the start to its last file."""
    path = write_scene(folder, shadows=True)
    scene = json.loads(path.read_text())
    scene["cameras"][0]["size"] = LARGE_SIZE
    del scene["lights"], scene["render"]
    path.write_text(json.dumps(scene))

    def by_clock(threads: int) -> float:
        out = folder / str(threads)
        shutil.rmtree(out, ignore_errors=True)
        return timed(
            PROGRAM, "run", path, "-o", out, "--threads", threads, "--write", OUTPUTS, "--frames", 1
        ).clock_seconds

    def files(threads: int) -> list[bytes]:
        return [file.read_bytes() for file in sorted(folder.glob(f"{threads}/*/000000*"))]

    # The least, since whatever else the machine does can only add to a time by the clock.
    pairs = [(by_clock(1), by_clock(2)) for _ in range(REPEATS)]
    one, two = min(pair[0] for pair in pairs), min(pair[1] for pair in pairs)
    claim = f"{one:.2f} s on one thread and {two:.2f} s on two: {one / two:.2f} x"
    return all(
        [
            judge(f"{claim} (target {LEAST_SPEED_UP})", one / two >= LEAST_SPEED_UP),
            judge("the same bytes", len(files(1)) > 4 and files(1) == files(2)),
        ]
    )


def run() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        print("  Without shadows:")
        name, peer = "TinyRenderer's recorded baseline", list[object]()
        if PYBULLET.exists():
            script = ROOT / "bench" / "images_pybullet.py"
            name, peer = "TinyRenderer", [PYBULLET, script, warehouse.MESH]
        scene = write_scene(Path(folder) / "unshadowed", shadows=False)
        unshadowed = compare(name, scene, peer, PYBULLET_FRAMES, LEAST_UNSHADOWED)

        print("  With shadows:")
        scene = write_scene(Path(folder) / "shadowed", shadows=True)
        frame = write_run(scene, "export", 1, "glb")[0] / "scenes" / "000000.glb"
        peer = [*BLENDER, ROOT / "bench" / "images_blender.py", "--", frame]
        shadowed = compare("Cycles", scene, peer, CYCLES_FRAMES, LEAST_SHADOWED)

        print(f"  One image of {LARGE_SIZE[0]} x {LARGE_SIZE[1]}:")
        return shares_one_image(Path(folder) / "large") and unshadowed and shadowed
