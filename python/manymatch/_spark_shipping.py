"""Gets a matcher to Spark's executors: its index as a file, and its options with each task."""

from __future__ import annotations

import atexit
import functools
import hashlib
import tempfile
import threading
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from pyspark.sql import SparkSession

from manymatch._core import Index
from manymatch._matcher import Matcher
from manymatch._settings import Settings

_lock = threading.Lock()
_files: WeakKeyDictionary[Matcher, Path] = WeakKeyDictionary()
_shipped_to: WeakKeyDictionary[Any, set[Path]] = WeakKeyDictionary()


class ShippedMatcher(NamedTuple):
    """What a task carries in place of the matcher."""

    file_name: str
    settings: Settings


def ship(matcher: Matcher, spark: SparkSession | None) -> ShippedMatcher:
    """Sends the index, unless the session's executors have one with the same content."""
    session: Any = spark or SparkSession.active()
    # Spark Connect's sessions are of another class, which has no context.
    context = session.sparkContext if isinstance(session, SparkSession) else None
    with _lock:
        if matcher not in _files:
            _files[matcher] = _saved(matcher)
        path = _files[matcher]
        shipped = _shipped_to.setdefault(context or session, set())
        if path not in shipped:
            if context:
                context.addFile(str(path))
            else:
                session.addArtifacts(str(path), file=True)
            shipped.add(path)
    # Spark runs a task on each core already.
    return ShippedMatcher(path.name, matcher._settings._replace(threads=1, device="cpu"))


@functools.lru_cache(maxsize=16)
def opened(shipped: ShippedMatcher) -> Matcher:
    """The matcher, on an executor."""
    from pyspark import SparkFiles  # Executors have it; a client of Spark Connect may not.

    # The file is Spark's own copy, which nothing else writes, so an executor's tasks can share it.
    index = Index.load(SparkFiles.get(shipped.file_name), rebuild=False, map=True)
    return Matcher._around(index, shipped.settings)


@functools.cache
def _folder() -> Path:
    # Executors that join later fetch the files too, so they stay until the driver exits.
    folder = tempfile.TemporaryDirectory(prefix="manymatch-")
    atexit.register(folder.cleanup)
    return Path(folder.name)


def _saved(matcher: Matcher) -> Path:
    """Named by its content, and without the options, so that `with_options` shares the file."""
    plain = Settings(matcher._settings.binary, matcher._settings.ascii)
    content = matcher._index.serialize(**plain._asdict())
    path = _folder() / f"{hashlib.sha256(content).hexdigest()}.mmi"
    if not path.exists():
        draft = path.with_suffix(".partial")
        draft.write_bytes(content)
        draft.rename(path)
    return path
