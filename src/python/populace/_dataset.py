"""A run's folder: making, joining, checking and describing it.

In each function, `threads` is one for each core by default, and no result depends on it.
`progress(done, total)` is called on the caller's thread, up to 20 times a second. An exception from
it stops the work, as Ctrl-C does.
"""

from collections.abc import Mapping
from typing import Any

from . import _native
from ._arguments import Outputs, Path, Paths, Progress, frame_span, output_list, path_list
from ._scene import Scene, as_scene
from .records import MergeSummary, Report, RunSummary, Verification


def run(
    scene: Scene | Path | Mapping[str, Any],
    folder: Path | None = None,
    *,
    frames: int | range | None = None,
    seed: int | None = None,
    write: Outputs = "manifest",
    resume: bool = False,
    shard: tuple[int, int] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> RunSummary:
    """Makes frames in parallel and writes them to `folder`, as `populace run` does.

    `frames` is a count or a range; by default those of the run that is resumed, or else frame 0.
    `write` names the outputs; "none" is a dry run, which needs no folder. `shard=(i, n)` takes the
    frames k with k % n == i. After any stop, finished frames stay, and `resume=True` goes on.
    """
    return _native.run(
        as_scene(scene)._handle(),
        folder=folder,
        frames=frame_span(frames),
        seed=seed,
        write=output_list(write),
        resume=resume,
        shard=shard,
        threads=threads,
        progress=progress,
    )


def merge(
    folders: Paths, output: Path, *, threads: int | None = None, progress: Progress | None = None
) -> MergeSummary:
    """Joins parts of one run into what a single run would write, as `populace merge` does."""
    return _native.merge(
        folders=path_list(folders), output=output, threads=threads, progress=progress
    )


def verify(
    folder: Path,
    *,
    scene_folder: Path | None = None,
    assets: Paths = (),
    threads: int | None = None,
    progress: Progress | None = None,
) -> Verification:
    """Checks a run against its scene, as `populace verify` does. Faults are returned, not raised.

    `scene_folder` and `assets` say where the scene's files and MakeHuman's are, if they have moved.
    """
    return _native.verify(
        folder=folder,
        scene_folder=scene_folder,
        assets=path_list(assets),
        threads=threads,
        progress=progress,
    )


def report(
    folder: Path,
    output: Path | None = None,
    *,
    scene_folder: Path | None = None,
    assets: Paths = (),
    replay: int = 100,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Writes a page and figures about a run, as `populace report` does.

    `output` is an .html file or a folder; by default the run's. Up to `replay` frames are made
    again, to map failed attempts and to try the advice.
    """
    return _native.report(
        folder=folder,
        output=output,
        scene_folder=scene_folder,
        assets=path_list(assets),
        replay=replay,
        threads=threads,
        progress=progress,
    )
