"""Runs the named benchmarks, or the five beside peers. Exits with 1 when a target is missed."""

import sys

import bodies
import forest
import growth
import images
import job
import people
import poses
import report
import scale
import scatter
import soak
import start
import studio
import warehouse
from harness import DATA

BENCHMARKS = {
    "scatter": scatter,
    "warehouse": warehouse,
    "people": people,
    "poses": poses,
    "images": images,
    "job": job,
    "bodies": bodies,
    "forest": forest,
    "growth": growth,
    "start": start,
    "scale": scale,
    "report": report,
    "studio": studio,
    "soak": soak,
}
BESIDE_PEERS = ["scatter", "warehouse", "people", "images", "bodies"]


def main(names: list[str]) -> int:
    names = list(BENCHMARKS) if names == ["all"] else names or BESIDE_PEERS
    if not DATA.exists() or not set(names) <= set(BENCHMARKS):
        print(f"Benchmarks: all, or any of {', '.join(BENCHMARKS)}.")
        print(f"They need the outside test data, at {DATA}; see docs/development.md.")
        return 2
    met = []
    for name in names:
        print(f"{name}: {BENCHMARKS[name].__doc__}", flush=True)
        met.append(BENCHMARKS[name].run())
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
