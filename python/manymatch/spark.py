"""Searches a column of a Spark DataFrame. The executors need manymatch installed.

>>> matcher = SparkMatcher(Matcher(terms, whole_word=True))
>>> matcher.filter(frame, "body").count()
"""

from __future__ import annotations

import atexit
import functools
import os
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

import pyarrow
import pyarrow.compute
from pyspark.sql import DataFrame, SparkSession, types

from manymatch import _arrow
from manymatch._matcher import Matcher

if TYPE_CHECKING:
    from manymatch._types import Replacements

__all__ = ["SparkMatcher"]

_FIELDS = ("start", "end", "pattern")
_SPARK_MATCHES = types.ArrayType(
    types.StructType([types.StructField(name, types.LongType()) for name in _FIELDS])
)
_ARROW_MATCHES = pyarrow.list_(pyarrow.struct([(name, pyarrow.int64()) for name in _FIELDS]))
_ARROW_LABELS = pyarrow.list_(pyarrow.string())


@functools.lru_cache(maxsize=16)
def _shipped(file_name: str, max_per_pattern: int | None) -> Matcher:
    from pyspark import SparkFiles  # Executors have it; a client of Spark Connect may not.

    # The file is Spark's own copy, which nothing else writes, so an executor's tasks can share it.
    loaded = Matcher.load(SparkFiles.get(file_name), map=True)
    # Spark runs a task on each core already.
    return loaded.with_options(threads=1, max_per_pattern=max_per_pattern)


def _position(frame: DataFrame, column: str) -> int:
    if frame.columns.count(column) != 1:
        raise ValueError(f"{column!r} must name exactly one of the columns {frame.columns}")
    kind = frame.schema[column].dataType
    if not isinstance(kind, types.StringType | types.BinaryType):
        raise TypeError(f"{column!r} must hold strings or binary, not {kind.simpleString()}")
    return frame.columns.index(column)


class SparkMatcher:
    """A matcher whose saved index is shipped once to each executor, where all tasks map it.

    A null row gives null, and never passes a filter. As with `withColumn`, an `output` that names
    an existing column replaces it.
    """

    def __init__(self, matcher: Matcher, spark: SparkSession | None = None) -> None:
        # Executors that join later fetch the file too, so it stays until the driver exits.
        folder = tempfile.TemporaryDirectory(prefix="manymatch-")
        atexit.register(folder.cleanup)
        self._file_name = f"{uuid.uuid4().hex}.mmi"
        path = os.path.join(folder.name, self._file_name)
        matcher.save(path)
        self._matcher = matcher
        session = spark or SparkSession.active()
        if isinstance(session, SparkSession):
            session.sparkContext.addFile(path)
        else:  # Spark Connect's sessions are of another class, which has no context.
            session.addArtifacts(path, file=True)

    def filter(self, frame: DataFrame, column: str, *, invert: bool = False) -> DataFrame:
        """The rows whose column holds a match, or with `invert` holds none."""
        position = _position(frame, column)

        def select(matcher: Matcher, batch: pyarrow.RecordBatch) -> pyarrow.RecordBatch:
            found = _arrow.contains(matcher, batch.column(position))
            return batch.filter(pyarrow.compute.invert(found) if invert else found)

        return self._map(frame, frame.schema, select)

    def count(self, frame: DataFrame, column: str, output: str = "count") -> DataFrame:
        """Adds the number of matches in each row."""
        return self._with_column(
            frame,
            column,
            types.StructField(output, types.LongType()),
            _arrow.count,
        )

    def find(self, frame: DataFrame, column: str, output: str = "matches") -> DataFrame:
        """Adds each row's matches, as an array of (start, end, pattern) structs."""
        return self._with_column(
            frame,
            column,
            types.StructField(output, _SPARK_MATCHES),
            lambda matcher, texts: _arrow.find(matcher, texts).cast(_ARROW_MATCHES),
        )

    def labels(self, frame: DataFrame, column: str, output: str = "labels") -> DataFrame:
        """Adds the labels of each row's matches, as `Matcher.labels_batch` gives them."""
        return self._with_column(
            frame,
            column,
            types.StructField(output, types.ArrayType(types.StringType())),
            lambda matcher, texts: matcher.labels_batch(texts).cast(_ARROW_LABELS),
        )

    def replace(
        self,
        frame: DataFrame,
        column: str,
        replacements: Replacements = None,
        output: str | None = None,
    ) -> DataFrame:
        """Replaces the matches, in the column itself unless `output` names another."""
        kind = frame.schema[_position(frame, column)].dataType
        ready = _arrow.prepared(self._matcher, replacements)
        return self._with_column(
            frame,
            column,
            types.StructField(output or column, kind),
            lambda matcher, texts: matcher.replace_batch(texts, ready).cast(texts.type),
        )

    def _with_column(
        self,
        frame: DataFrame,
        column: str,
        output: types.StructField,
        compute: Callable[[Matcher, pyarrow.Array], pyarrow.Array],
    ) -> DataFrame:
        position = _position(frame, column)
        place = [*frame.columns, output.name].index(output.name)
        fields = list(frame.schema.fields)
        fields[place : place + 1] = [output]

        def extend(matcher: Matcher, batch: pyarrow.RecordBatch) -> pyarrow.RecordBatch:
            arrays = list(batch.columns)
            arrays[place : place + 1] = [compute(matcher, batch.column(position))]
            return pyarrow.RecordBatch.from_arrays(arrays, [field.name for field in fields])

        return self._map(frame, types.StructType(fields), extend)

    def _map(
        self,
        frame: DataFrame,
        schema: types.StructType,
        transform: Callable[[Matcher, pyarrow.RecordBatch], pyarrow.RecordBatch],
    ) -> DataFrame:
        # `self` would take the whole matcher along with each task.
        file_name, max_per_pattern = self._file_name, self._matcher._settings.max_per_pattern

        def run(batches: Iterable[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
            matcher = _shipped(file_name, max_per_pattern)
            return (transform(matcher, batch) for batch in batches)

        return frame.mapInArrow(run, schema)
