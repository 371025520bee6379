"""Sixty boxes a frame on the floor of a real warehouse, beside Blender and pybullet scripts."""

import json
import statistics
import tempfile
from pathlib import Path

import warehouse_peer as work
from harness import BLENDER, DATA, PROGRAM, PYBULLET, REPEATS, ROOT, judge, timed

MESH = DATA / "scenes" / "warehouse" / "warehouse_env.glb"
OUR_FRAMES, PEER_FRAMES, CHECKED_FRAMES = 20_000, 500, 200
LEAST_RATIO, MOST_MEGABYTES = 10, 200


def write_scene(folder: Path) -> Path:
    x, y = work.HALF_ZONE
    boxes = {
        "name": "boxes",
        "pool": "boxes",
        "zone": "hall",
        "ground": ["hall/Ground*"],
        "count": work.BOXES,
        "attempts": work.ATTEMPTS,
        "spacing": {"mode": "footprint", "distance": work.GAP},
    }
    scene = {
        "version": 1,
        "environment": [{"name": "hall", "mesh": str(MESH)}],
        "pools": {"boxes": [{"box": [2 * half for half in work.HALF_SIZE]}]},
        "zones": {"hall": {"box": {"min": [-x, -y, -1], "max": [x, y, work.DROP_HEIGHT]}}},
        "populations": [boxes],
    }
    (folder / "scene.json").write_text(json.dumps(scene))
    return folder / "scene.json"


def our_counts(scene: Path) -> tuple[float, float]:
    """Boxes placed and attempts made in a frame, in a run that the checker has passed."""
    out = scene.parent / "out"
    timed(PROGRAM, "run", scene, "-o", out, "--frames", CHECKED_FRAMES)
    timed(PROGRAM, "verify", out)
    books = [json.loads(path.read_text())["populations"][0] for path in out.glob("manifests/*")]
    placed = statistics.fmean(entry["placed"] for entry in books)
    return placed, placed + statistics.fmean(sum(entry["rejections"].values()) for entry in books)


def run() -> bool:
    commands: dict[str, list[object]] = {
        "Blender script": [*BLENDER, ROOT / "bench" / "warehouse_blender.py", "--"],
        "pybullet script": [PYBULLET, ROOT / "bench" / "warehouse_pybullet.py"],
    }
    if not PYBULLET.exists():
        return judge("pybullet is missing; ./dev bench installs it with micromamba", False)
    ours = []
    peers: dict[str, list[dict[str, float]]] = {name: [] for name in commands}
    with tempfile.TemporaryDirectory() as folder:
        scene = write_scene(Path(folder))
        placed, attempts = our_counts(scene)
        options = ["--frames", OUR_FRAMES, "--threads", 1, "--write", "none"]
        for _ in range(REPEATS):
            ours.append(timed(PROGRAM, "run", scene, *options))
            for name, command in commands.items():
                peers[name].append(timed(*command, MESH, PEER_FRAMES).result)

    # Our time includes starting and loading; the peers' leaves them out.
    our_rate = OUR_FRAMES / statistics.median(usage.seconds for usage in ours)
    row = "  {:<16}{:>8,.0f} frames/s, {:.1f} boxes placed in {:.1f} attempts a frame"
    print(row.format("Populace", our_rate, placed, attempts))
    rates, are_same = [], []
    for name, runs in peers.items():
        rates.append(PEER_FRAMES / statistics.median(peer["seconds"] for peer in runs))
        their_placed, their_attempts = (
            runs[0][key] / PEER_FRAMES for key in ("placed", "attempts")
        )
        print(row.format(name, rates[-1], their_placed, their_attempts))
        are_same.append(placed == their_placed and abs(attempts / their_attempts - 1) < 0.05)
    ratio = our_rate / max(rates)
    megabytes = max(usage.megabytes for usage in ours)
    return all(
        [
            judge("the same work: as many boxes, in as many attempts within 5%", all(are_same)),
            judge(f"{ratio:.1f} x the faster script (target {LEAST_RATIO})", ratio >= LEAST_RATIO),
            judge(f"{megabytes:.0f} MB (target {MOST_MEGABYTES})", megabytes < MOST_MEGABYTES),
        ]
    )
