"""From a key in the studio's form to the new frame on screen, in the real warehouse."""

import json
import statistics

from harness import ROOT, judge, timed

MOST_SECONDS = 1


def run() -> bool:
    met = []
    for body in ("mannequin", "makehuman"):
        seconds = json.loads(timed("node", ROOT / "bench" / "studio.mjs", body).output)
        middle = statistics.median(seconds)
        words = f"{body}: {middle:.2f} s, at worst {max(seconds):.2f} (target {MOST_SECONDS})"
        met.append(judge(words, middle < MOST_SECONDS))
    return all(met)
