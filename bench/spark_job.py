"""A Spark job that tags and redacts documents, beside a pandas UDF around ahocorasick_rs."""

import functools
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ahocorasick_rs
import pandas
import pyarrow.parquet
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import pandas_udf  # type: ignore[attr-defined]
from report import best_seconds, print_heading, print_row

import manymatch.spark

REPLACEMENT = "***"


@functools.cache
def peer_for(path: str) -> tuple[Any, list[str]]:
    """Built once in each worker, as manymatch's index is opened once."""
    terms = Path(path).read_text().splitlines()
    return ahocorasick_rs.AhoCorasick(terms, ahocorasick_rs.MatchKind.LeftmostLongest), terms


def tag_and_redact(path: str, bodies: Any) -> Any:
    automaton, terms = peer_for(path)
    tags, cleaned = [], []
    for body in bodies.tolist():
        matches = automaton.find_matches_as_indexes(body)
        kept, position = [], 0
        for _, start, end in matches:
            kept.append(body[position:start])
            position = end
        tags.append([terms[match[0]] for match in matches])
        cleaned.append(REPLACEMENT.join([*kept, body[position:]]))
    return pandas.DataFrame({"labels": tags, "body": cleaned})


def jobs_on(frame: DataFrame, terms_path: Path) -> dict[str, DataFrame]:
    matcher = manymatch.Matcher(terms_path.read_text().splitlines(), "longest")
    methods = manymatch.spark.SparkMatcher(matcher)
    peer = pandas_udf(
        lambda bodies: tag_and_redact(str(terms_path), bodies), "labels array<string>, body string"
    )
    # The methods, unlike the functions, also run on earlier releases.
    return {
        "manymatch": methods.replace(methods.labels(frame, "body"), "body", REPLACEMENT),
        "a pandas UDF around ahocorasick_rs": frame.select(peer("body").alias("both")).select(
            "both.*"
        ),
    }


def compare_spark_jobs(terms: list[str], documents: list[str]) -> None:
    """On one core, from Parquet to a checksum of the results."""
    os.environ["PYSPARK_PYTHON"] = sys.executable
    # The workers import this module too.
    folders = [str(Path(__file__).parent), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    os.environ["PYTHONPATH"] = os.pathsep.join(os.path.abspath(each) for each in folders if each)
    builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    builder = builder.config("spark.ui.showConsoleProgress", "false")
    builder = builder.config("spark.driver.host", "127.0.0.1")
    with tempfile.TemporaryDirectory() as folder, builder.getOrCreate() as spark:
        terms_path = Path(folder, "terms.txt")
        terms_path.write_text("\n".join(terms))
        pyarrow.parquet.write_table(pyarrow.table({"body": documents}), f"{folder}/all.parquet")
        jobs = jobs_on(spark.read.parquet(f"{folder}/all.parquet"), terms_path)

        def checksum(job: DataFrame) -> object:
            return job.selectExpr("sum(hash(labels, body))").collect()[0][0]

        if len(set(map(checksum, jobs.values()))) > 1:
            sys.exit("the Spark jobs give different results")
        tasks: list[Callable[[], object]] = [
            functools.partial(checksum, job) for job in jobs.values()
        ]
        seconds = best_seconds(tasks, rounds=10)
    title = f"Spark tags and redacts {len(documents):,} documents with {len(terms):,} terms"
    print_heading(title, "job", "ms", "speed over the pandas UDF")
    for name, taken in zip(jobs, seconds, strict=True):
        print_row(name, taken * 1e3, seconds[-1] / taken)
