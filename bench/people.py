"""Whole people with a line of JSON each, against a recorded baseline of MPFB."""

import json
import statistics

from harness import DATA, PROGRAM, REPEATS, judge, timed

# MPFB 2.0.17's sampler on one thread of an AMD EPYC. It is in no registry, so it is not run here.
RECORDED_BASELINE = 2190
COUNT, LEAST_RATIO = 300_000, 25


def is_same_work(command: list[object]) -> bool:
    """Whether it draws the people that MPFB drew from this preset."""
    lines = (DATA / "reference/people/characters.jsonl").read_text().splitlines()
    theirs = [person for person in map(json.loads, lines) if person["preset"] == "default"]
    ours = [json.loads(timed(*command, "--seed", person["seed"]).output) for person in theirs]
    keys = ("description", "details", "skin", "bodyparts", "clothes")
    same = sum(all(a[key] == b[key] for key in keys) for a, b in zip(ours, theirs))
    return judge(f"the same work: {same} of MPFB's {len(theirs)} people", 0 < same == len(theirs))


def run() -> bool:
    reference = DATA / "reference" / "people"
    inputs = [
        "--preset",
        reference / "presets/default.json",
        "--catalog",
        reference / "catalog.json",
    ]
    command = [PROGRAM, "people", *inputs, "--assets", DATA / "makehuman", "--json"]
    is_same = is_same_work(command)
    command += ["--seed", 1]
    runs = [timed(*command, "--count", COUNT, keep_output=False) for _ in range(REPEATS)]
    million = timed(*command, "--count", 1_000_000, keep_output=False)
    rate = COUNT / statistics.median(usage.seconds for usage in runs)
    ratio = rate / RECORDED_BASELINE
    print(f"  Populace {rate:,.0f} people/s; MPFB, recorded: {RECORDED_BASELINE:,}")
    return all(
        [
            is_same,
            judge(
                f"{ratio:.0f} x the recorded baseline (target {LEAST_RATIO})", ratio >= LEAST_RATIO
            ),
            judge(
                f"{million.megabytes:.0f} MB for a million, {runs[0].megabytes:.0f} for {COUNT:,}",
                million.megabytes < 1.1 * runs[0].megabytes,
            ),
        ]
    )
