"""Runs a dataset on a Dask cluster whose workers share a file system with this process.

Dask's package `distributed` is needed only here, and only once `run` is called.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import threading
import uuid
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._arguments import Outputs, Path, Progress, frame_span, output_list
from ._errors import InputError, RunError
from ._scene import Scene, as_scene
from .records import RunCounts

__all__ = ["run"]

# By default, each of the cluster's threads gets several chunks, and none loses much when it dies.
_CHUNKS_A_THREAD = 8
_LARGEST_CHUNK = 100
# Dask's scheduler slows down with many more tasks.
_MOST_CHUNKS = 10_000


def run(
    client: Any,
    scene: Scene | Path | Mapping[str, Any],
    folder: Path,
    *,
    frames: int | range | None = None,
    seed: int | None = None,
    write: Outputs = "manifest",
    resume: bool = False,
    chunk_size: int | None = None,
    retries: int = 2,
    threads: int = 1,
    progress: Progress | None = None,
) -> RunCounts:
    """Writes what `populace.run` would, on the workers of a `distributed.Client`.

    A task makes `chunk_size` frames on `threads` threads. Dask moves the tasks of a lost worker to
    another; a task that fails is tried `retries` more times. `progress(done, total)` is told of
    frames as their chunks end. After any stop, finished frames stay, and `resume=True` goes on.

    Every worker must see the scene's assets and `folder` under the same absolute paths. One that
    does not see `folder` is refused with InputError.
    """
    if not hasattr(client, "submit"):
        raise TypeError(f"client: expected a distributed.Client, found a {type(client).__name__!r}")
    if getattr(client, "asynchronous", False):
        raise TypeError("client: this call blocks, so it needs a Client with asynchronous=False")
    _require_whole("retries", retries, 0)
    _require_whole("threads", threads, 1)
    if chunk_size is not None:
        _require_whole("chunk_size", chunk_size, 1)
    scene = as_scene(scene)
    options = {"frames": frame_span(frames), "seed": seed, "write": output_list(write)}
    if not options["write"]:
        raise InputError("write: name an output; for a dry run, use populace.run")
    job = _Job(
        pickle.dumps(scene), os.path.join(os.getcwd(), folder), seed, threads, uuid.uuid4().hex
    )

    with job.marked():
        client.run(_require_shared, job)
    left = [
        range(*ends)
        for ends in _native.start_run(scene._handle(), folder=folder, resume=resume, **options)
    ]
    total = sum(map(len, left))
    if chunk_size is None:
        share = total // (_CHUNKS_A_THREAD * max(1, sum(client.nthreads().values())))
        chunk_size = max(min(share, _LARGEST_CHUNK), total // _MOST_CHUNKS + 1)
    with job.marked():
        _make_chunks(client, job, list(_chunks(left, chunk_size)), retries, progress)

    last = _native.run(scene._handle(), folder=folder, resume=True, **options)
    kept = last["frames"] + last["kept"] - total
    return {"seed": last["seed"], "frames": total, "kept": kept, "missing": last["missing"]}


@dataclass(frozen=True)
class _Job:
    """What every chunk of one call shares."""

    scene: bytes = field(repr=False)  # Pickled, so that Dask does not load it for each task.
    folder: str
    seed: int | None
    threads: int
    token: str

    @property
    def marker(self) -> str:
        """Proves that a worker shares the folder, and its removal stops the worker.

        It is named as a writer's scratch folder, so whoever completes the run removes a stale one.
        """
        return os.path.join(self.folder, ".tmp", f"writer-dask-{self.token}")

    @contextlib.contextmanager
    def marked(self) -> Iterator[None]:
        scratch = os.path.dirname(self.marker)
        new_folders = [path for path in (scratch, self.folder) if not os.path.exists(path)]
        try:
            os.makedirs(self.marker)
        except OSError as error:
            raise RunError(f"{self.folder}: cannot write here: {error.strerror}") from error
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # Folders that hold anything stay.
                os.rmdir(self.marker)
                for path in new_folders:
                    os.rmdir(path)


def _require_whole(name: str, value: int, least: int) -> None:
    if not hasattr(value, "__index__") or value < least:
        raise InputError(f"{name}: expected a whole number of at least {least}, found {value!r}")


def _chunks(spans: Iterable[range], size: int) -> Iterator[list[range]]:
    """Divides the frames into lists of `size`, the last of which may be shorter."""
    chunk: list[range] = []
    room = size
    for span in spans:
        while span:
            chunk.append(span[:room])
            span, room = span[room:], room - len(chunk[-1])
            if room == 0:
                yield chunk
                chunk, room = [], size
    if chunk:
        yield chunk


def _make_chunks(
    client: Any, job: _Job, chunks: list[list[range]], retries: int, progress: Progress | None
) -> None:
    from distributed import as_completed

    tasks: dict[Any, tuple[list[range], int]] = {}
    ended = as_completed(loop=client.loop)

    def submit(chunk: list[range], attempt: int) -> None:
        key = f"populace-{job.token}-{chunk[0].start}-{attempt}"
        future = client.submit(_make_chunk, job, tuple(chunk), key=key, priority=-chunk[0].start)
        tasks[future] = chunk, attempt
        ended.add(future)

    done, total = 0, sum(len(span) for chunk in chunks for span in chunk)
    try:
        for chunk in chunks:
            submit(chunk, 0)
        for future in ended:
            chunk, attempt = tasks.pop(future)
            try:
                # Asking for the result would wait for a new one if its worker had died since.
                if future.status in ("error", "cancelled"):
                    future.result()
            except InputError:
                raise
            except Exception as error:
                if attempt == retries:
                    raise RunError(
                        f"frames {chunk[0].start}:{chunk[-1].stop} failed on every try: {error}; "
                        "finished frames stay, and resume=True goes on"
                    ) from error
                submit(chunk, attempt + 1)
                continue
            finally:
                future.release()
            done += sum(map(len, chunk))
            if progress:
                progress(done, total)
    finally:
        with contextlib.suppress(Exception):  # The cluster may be gone.
            client.cancel(list(tasks))
            client.run(_forget_scene, job.token, on_error="ignore")


# The rest runs on the workers.

_scenes: dict[str, Scene] = {}
_loading = threading.Lock()


def _require_shared(job: _Job) -> None:
    if not os.path.exists(job.marker):
        raise InputError(
            f"{job.folder}: a worker on {os.uname().nodename} does not see this folder; use one "
            "that all machines mount at this path, or run a shard on each machine and merge them"
        )


class _Stopped(Exception):
    """The call that a chunk belongs to has ended."""


def _make_chunk(job: _Job, spans: Iterable[range]) -> None:
    def stop_if_unmarked(done: int, total: int) -> None:
        if not os.path.exists(job.marker):
            raise _Stopped

    _require_shared(job)
    with _loading:
        if job.token not in _scenes:
            _scenes[job.token] = pickle.loads(job.scene)
        scene = _scenes[job.token]
    with contextlib.suppress(_Stopped):
        for span in spans:
            _native.run_chunk(
                scene._handle(),
                folder=job.folder,
                frames=frame_span(span),
                seed=job.seed,
                threads=job.threads,
                progress=stop_if_unmarked,
            )


def _forget_scene(token: str) -> None:
    _scenes.pop(token, None)
