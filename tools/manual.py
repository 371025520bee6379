"""Reads the manual's examples, for the tests that run them and the script that draws them.

A page's examples are followed in order, in one folder. A YAML block that starts with `# NAME.yaml`
is that file. Another with a `version` is scene.yaml. Any other replaces sections of the page's last
whole scene, which at first is the guides' yard. In the tutorial such changes add up.
"""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$|(?<=\n\n)((?: {4}[^\n]*\n)+)", re.S | re.M)


@dataclass(frozen=True)
class Block:
    language: str  # Empty for an indented block.
    text: str
    start: int  # In the page's text.


def blocks(page: Path) -> list[Block]:
    found = BLOCK.finditer(page.read_text("utf-8"))
    return [Block(one[1] or "", one[2] or one[3], one.start()) for one in found]


def with_sections(scene: str, changes: str) -> str:
    """Replaces or adds top-level sections in the text, as a reader would."""
    sections = re.findall(r"^((\w+):.*\n(?:(?!\w).*\n)*)", scene + changes, re.M)
    return "".join({key: text for text, key in sections}.values())


class Desk:
    """A folder in which a reader follows one page."""

    def __init__(self, page: Path, folder: Path):
        shutil.copytree(ROOT / "examples/guides", folder, dirs_exist_ok=True)
        for name in ("examples", "tools"):
            (folder / name).symlink_to(ROOT / name)
        shutil.copy(folder / "yard.yaml", folder / "scene.yaml")
        self.folder = folder
        self.adds_up = page.name == "tutorial.md"
        self.whole = (folder / "yard.yaml").read_text("utf-8")

    def save(self, text: str) -> Path:
        """Saves a YAML block where the page means it to go."""
        named = re.match(r"# (\S+\.yaml)\n", text)
        path = self.folder / (named[1] if named else "scene.yaml")
        if not named:
            if text.startswith("version:"):
                self.whole = text
            else:
                text = with_sections(path.read_text("utf-8") if self.adds_up else self.whole, text)
        path.write_text(text, "utf-8")
        return path
