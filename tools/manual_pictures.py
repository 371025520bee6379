"""Makes the manual's pictures again, each from the example above it.

    /usr/bin/python3 tools/manual_pictures.py [NAME...]

It runs build/populace, or the program that POPULACE_PROGRAM names. Look at what it changes.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from manual import PAGES, ROOT, Desk, blocks, with_sections
from PIL import Image

PROGRAM = os.environ.get("POPULACE_PROGRAM", str(ROOT / "build/populace"))
# Screenshots, and sheets of the built-in models, which no example gives.
NOT_DRAWN = {"mannequins", "props", "report", "studio", "studio-conditions", "studio-people"}
SMOOTH = "render: {samples: 16}\n"
GAP = 6


@dataclass(frozen=True)
class View:
    """How an example is shown. Nothing here may move a placement."""

    write: str = "rgb"
    files: str = "images/*"  # Several go side by side.
    frames: str = "1"
    changes: tuple[str, ...] = (SMOOTH,)  # Sections for the scene; each makes a run of its own.
    width: int = 900  # At most.
    scene: str = ""  # A file, in place of the example.


def seen_from(position: list[float], target: list[float], fov: float, height: int = 320) -> View:
    camera = f"position: {position}, look_at: {target}, fov: {fov}, size: [720, {height}]"
    return View(changes=(f"{SMOOTH}cameras: [{{{camera}}}]\n",))


PLAN = View("plan", "plans/*", changes=("cameras: []\n",))
VIEWS = {
    "cameras": View(files="images/*[p12].png"),
    "colliders": seen_from([7, -14, 6], [7, 3, 1.7], 48, 360),
    "collision": seen_from([7, -4, 7], [7, 4, 0.2], 50),
    "conditions": seen_from([7, -9, 2.2], [7, 4, 1], 44, 200),
    "grounding": seen_from([7, -6, 3.5], [7, 3.7, 0.8], 47, 260),
    "labels": View("preview", "previews/*"),
    "levels": seen_from([4.5, -4, 3.4], [7, 4, 1.45], 50),
    "looks": View(files="images/*_top.png", frames="3"),
    "orientation": seen_from([7, -8, 8], [7, 3.9, 0.3], 53, 260),
    "people": seen_from([7, -9, 2.2], [7, 4, 1], 44, 200),
    "permanence": View(frames="2"),
    "qualities": View(
        files="images/*_fixed.png",
        changes=("render: {quality: fast}\n", "render: {quality: bounced}\n"),
        scene="warehouse.yaml",
    ),
    "resting": seen_from([6, -5, 3.8], [6.9, 4, 0.6], 50, 240),
    "sink": seen_from([7, -14, 2.4], [7, 4.5, 0.8], 37, 200),
    "slope": seen_from([-3.5, -8, 5.5], [6.3, 3.6, 0], 52, 300),
    "sockets": seen_from([7, -7, 3.8], [7, 4, 0.9], 46, 260),
    "spread": PLAN,
    "surface": seen_from([7, -16, 4.5], [7, 3, 1.4], 48, 240),
    "tutorial-plan": View("plan", "plans/*"),
    "tutorial-preview": View("preview", "previews/*_[ce]*"),
    "warehouse": View("preview", "previews/*_fixed.png", width=960, scene="warehouse.yaml"),
    "wear": seen_from([6, -3, 3], [6, 4.5, 0.8], 62, 300),
    "zones": PLAN,
}


def follow(page: Path, end: int, folder: Path) -> Path:
    """Follows a page up to a place in its text, and returns the scene as it then is."""
    desk = Desk(page, folder)
    shutil.copytree(ROOT / "examples/tutorial", folder, dirs_exist_ok=True)
    scene = folder / "scene.yaml"
    if desk.adds_up:
        scene.unlink()
        start = [PROGRAM, "init", "depot.obj", "--up", "z", "--scale", "0.01"]
        subprocess.run(start, cwd=folder, check=True, capture_output=True)
    for block in blocks(page):
        if block.language == "yaml" and block.start < end:
            scene = desk.save(block.text)
    return scene


def shoot(scene: Path, view: View) -> list[Image.Image]:
    text = scene.read_text("utf-8")
    images = []
    for number, changes in enumerate(view.changes):
        scene.write_text(with_sections(text, changes), "utf-8")
        run = scene.parent / f"run{number}"
        options = ["-o", str(run), "--frames", view.frames, "--write", view.write]
        subprocess.run([PROGRAM, "run", scene, *options], check=True, stdout=subprocess.DEVNULL)
        images += [Image.open(path).convert("RGB") for path in sorted(run.glob(view.files))]
    return images


def save(images: list[Image.Image], width: int, path: Path) -> None:
    size = sum(image.width + GAP for image in images) - GAP, images[0].height
    sheet = Image.new("RGB", size, "white")
    left = 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + GAP
    sheet.thumbnail((width, width), Image.Resampling.LANCZOS)
    if path.suffix == ".png":
        sheet.quantize(96, Image.Quantize.FASTOCTREE).save(path, optimize=True)
    else:
        sheet.save(path, quality=80, subsampling=0, optimize=True)


def main(names: list[str]) -> None:
    for page in PAGES:
        for link in re.finditer(r"\]\((\S*pictures/\S+)\)", page.read_text("utf-8")):
            path = page.parent / link[1]
            if path.stem in NOT_DRAWN or (names and path.stem not in names):
                continue
            view = VIEWS.get(path.stem, View())
            with tempfile.TemporaryDirectory() as folder:
                if view.scene:
                    shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
                    scene = Path(folder, view.scene)
                else:
                    scene = follow(page, link.start(), Path(folder))
                save(shoot(scene, view), view.width, path)
            print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main(sys.argv[1:])
