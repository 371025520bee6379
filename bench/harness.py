"""Runs and times the program and its peers."""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build" / "populace"
DATA = Path(os.environ.get("POPULACE_TEST_DATA", ROOT.parent / "shared"))
PYBULLET = ROOT / "build" / "pybullet" / "bin" / "python"
BLENDER = ["blender", "-b", "--factory-startup", "-t", 1, "--python-exit-code", 1, "--python"]
REPEATS = 3
os.environ["POPULACE_ASSETS"] = ""  # A MakeHuman library of this machine's would change the work.


@dataclass
class Usage:
    output: str
    seconds: float  # Of the processor, in the program and the kernel.
    megabytes: float  # Peak resident memory.
    clock_seconds: float

    @property
    def result(self) -> dict[str, float]:
        """What a peer printed after the word RESULT."""
        return dict(json.loads(self.output.partition("RESULT")[2].splitlines()[0]))


def timed(*command: object, keep_output: bool = True, may_fail: bool = False) -> Usage:
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        result = subprocess.run(
            ["/usr/bin/time", "-o", report.name, "-f", "%U %S %M", *map(str, command)],
            stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        clock_seconds = time.perf_counter() - start
        if result.returncode not in ((0, 1) if may_fail else (0,)):
            raise SystemExit(f"{command} failed:\n{result.stdout or ''}{result.stderr}")
        user, system, kilobytes = map(float, report.read().split()[-3:])
    return Usage(result.stdout or "", user + system, kilobytes * 1024 / 1e6, clock_seconds)


def placed_by(usage: Usage) -> int:
    """The total that `populace run` printed."""
    total = next(line for line in usage.output.splitlines() if line.startswith("total"))
    return int(total.split()[2].replace(",", ""))


def judge(claim: str, holds: bool) -> bool:
    print(f"  {'ok    ' if holds else 'MISSED'} {claim}")
    return holds
