"""A job on separate executor processes gives the result of one process."""

import os
import random
import sys

import pytest
from pyspark.sql import SparkSession

from manymatch import Matcher
from manymatch.spark import SparkMatcher

MATCHER = Matcher(["café", "tea", "teapot"], ignore_case=True, whole_word=True)


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    session = (
        SparkSession.builder.master("local-cluster[2,1,1024]")
        .config("spark.ui.enabled", "false")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.warehouse.dir", tmp_path_factory.mktemp("warehouse"))
        .config("spark.sql.execution.arrow.maxRecordsPerBatch", "50")
        .config("spark.executorEnv.PYTHONPATH", os.environ.get("PYTHONPATH", ""))
        .getOrCreate()
    )
    yield session
    session.stop()


def test_a_job_gives_the_single_process_result(spark):
    chance = random.Random(1)
    words = ["CAFÉ", "tea", "teapot", "teas", "😀", "milk"]
    texts = [" ".join(chance.choices(words, k=chance.randrange(4))) for _ in range(500)] + [None]
    frame = spark.createDataFrame(enumerate(texts), "id long, body string").repartition(4)
    matcher = SparkMatcher(MATCHER)

    result = matcher.replace(matcher.find(matcher.count(frame, "body"), "body"), "body", "*")
    assert result.columns == ["id", "body", "count", "matches"]
    *rows, null_row = sorted(result.collect())
    assert [(row.body, row["count"], [tuple(each) for each in row.matches]) for row in rows] == [
        (MATCHER.replace(text, "*"), MATCHER.count(text), list(MATCHER.find(text)))
        for text in texts[:-1]
    ]
    assert tuple(null_row) == (500, None, None, None)

    for invert in (False, True):
        kept = sorted(row.id for row in matcher.filter(frame, "body", invert=invert).collect())
        assert kept == [at for at in range(500) if MATCHER.contains(texts[at]) != invert]

    with pytest.raises(TypeError, match="strings or binary, not bigint"):
        matcher.count(frame, "id")
    with pytest.raises(ValueError, match="'text' must name"):
        matcher.filter(frame, "text")
