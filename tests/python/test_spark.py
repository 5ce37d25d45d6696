"""A job on separate executor processes gives the result of one process, with Connect too."""

import os
import random
import re
import socket
import sys

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from manual import run_recipe
from pyspark import SparkFiles
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession, functions
from pyspark.sql.connect.session import SparkSession as ConnectSession
from reference import expected_for_list

import manymatch.spark
from manymatch import Matcher
from manymatch.spark import SparkMatcher

MATCHER = Matcher(["café", "tea", "teapot"], ignore_case=True, whole_word=True)
CODES = pd.Series({"teapot": "P", "café": "C", "tea": "T"})
CALLS = ["contains", "count", "find", "labels", "replace"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture(scope="module")
def sessions(tmp_path_factory):
    """A classic session, and a client of the Connect server that runs in its driver."""
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    os.environ["no_grpc_proxy"] = "127.0.0.1"  # noqa: SIM112
    port = free_port()
    classic = (
        SparkSession.builder.master("local-cluster[2,1,1024]")
        .config("spark.ui.enabled", "false")
        .config("spark.sql.shuffle.partitions", "2")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.warehouse.dir", tmp_path_factory.mktemp("warehouse"))
        .config("spark.sql.execution.arrow.maxRecordsPerBatch", "50")
        .config("spark.executorEnv.PYTHONPATH", os.environ.get("PYTHONPATH", ""))
        # Each of many workers would otherwise compile pandas, which is installed as source.
        .config("spark.executorEnv.PYTHONDONTWRITEBYTECODE", "")
        .config("spark.executorEnv.PYTHONPYCACHEPREFIX", tmp_path_factory.mktemp("bytecode"))
        .config("spark.plugins", "org.apache.spark.sql.connect.SparkConnectPlugin")
        .config("spark.connect.grpc.binding.address", "127.0.0.1")
        .config("spark.connect.grpc.binding.port", port)
        .getOrCreate()
    )
    client = ConnectSession(f"sc://127.0.0.1:{port}")
    yield classic, client
    client.client.close()
    classic.stop()


def random_texts():
    chance = random.Random(1)
    words = ["CAFÉ", "tea", "teapot", "teas", "😀", "milk"]
    texts = [" ".join(chance.choices(words, k=chance.randrange(4))) for _ in range(300)]
    return [None] * 60 + texts  # One batch has only nulls.


TEXTS = random_texts()
CHATS = [None] * 55 + [TEXTS[at : at + at % 4] for at in range(55, len(TEXTS))]


def expected_for(text):
    if text is None:
        return dict.fromkeys(CALLS)
    found = MATCHER.find_batch([text]).to_arrow().to_pylist()[0]
    return {
        "contains": bool(found),
        "count": len(found),
        "find": found,
        "labels": MATCHER.labels_batch([text])[0],
        "replace": MATCHER.replace(text, CODES),
    }


EXPECTED = [
    {"id": at, "body": expected_for(text), "chat": expected_for_list(chat, expected_for)}
    for at, (text, chat) in enumerate(zip(TEXTS, CHATS, strict=True))
]


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    """Parquet files, partitioned by day. Day 1 holds TEXTS and CHATS."""
    folder = tmp_path_factory.mktemp("lake")
    rows = pa.table({"id": range(len(TEXTS)), "body": TEXTS, "chat": CHATS, "unread": TEXTS})
    for day, part in {"1/a": rows[:200], "1/b": rows[200:], "2/a": rows[100:101]}.items():
        (folder / f"day={day}").parent.mkdir(exist_ok=True)
        pq.write_table(part, folder / f"day={day}.parquet")
    return str(folder)


def every_call(column):
    results = [getattr(manymatch.spark, call)(column, MATCHER).alias(call) for call in CALLS[:-1]]
    replaced = manymatch.spark.replace(column, MATCHER, CODES)
    return functions.struct(*results, replaced.alias("replace"))


def searched(frame):
    calls = {"body": every_call("body"), "chat": every_call(frame.chat)}
    return frame.where("day = 1").withColumns(calls).select("id", "body", "chat")


def rows_of(frame):
    return sorted(
        (row.asDict(recursive=True) for row in frame.collect()), key=lambda row: row["id"]
    )


def check_columns(spark, lake):
    assert rows_of(searched(spark.read.parquet(lake))) == EXPECTED


def check_sql(spark, lake):
    manymatch.spark.register(spark, Matcher(["milk"]), "terms")
    manymatch.spark.register(spark, MATCHER, "terms", CODES)
    spark.read.parquet(lake).createOrReplaceTempView("posts")
    body = ", ".join(f"terms_{call}(body) AS {call}" for call in CALLS)
    chat = re.sub("(find|labels|replace)[(]", r"\1_each(", body).replace("body", "chat")
    query = f"SELECT id, struct({body}) AS body, struct({chat}) AS chat FROM posts WHERE day = 1"
    assert rows_of(spark.sql(query)) == EXPECTED


def check_plans(spark, lake, capsys):
    posts = spark.read.parquet(lake)
    SparkMatcher(MATCHER).labels(posts, "body").createOrReplaceTempView("tagged")
    for query in (
        "SELECT id FROM posts WHERE terms_contains(body) AND day = 1",
        "SELECT id, labels FROM tagged WHERE day = 1",
    ):
        spark.sql(query).explain("formatted")
        plan = capsys.readouterr().out
        assert re.search(r"PartitionFilters: \[.*\(day#\d+ = 1\)", plan)
        assert "ReadSchema: struct<id:bigint,body:string>\n" in plan
        assert plan.count("manymatch(") + plan.count("terms_contains(") == 1


def check_streaming(spark, lake):
    arriving = spark.readStream.schema(spark.read.parquet(lake).schema).parquet(lake)
    writer = searched(arriving).writeStream.format("memory").queryName("arrived")
    writer.trigger(availableNow=True).start().awaitTermination()
    assert rows_of(spark.table("arrived")) == EXPECTED


def check_bytes_that_are_not_utf8(spark):
    rows = [(0, b"\x92 tea\x92s caf\xc3\xa9"), (1, b"milk\xff")]
    frame = spark.createDataFrame(rows, "id long, raw binary").coalesce(1)
    frame = frame.withColumn("text", frame.raw.cast("string"))
    result = frame.select(
        manymatch.spark.replace("text", MATCHER, "*").cast("binary"),
        functions.expr("binary(terms_replace(raw))"),
        manymatch.spark.replace(functions.array("raw"), MATCHER, "*")[0],
        manymatch.spark.find("text", MATCHER).end,
        manymatch.spark.find("raw", MATCHER).end,
        manymatch.spark.labels("text", MATCHER),
    )
    assert list(map(tuple, result.collect())) == [
        (b"\x92 *\x92s *", b"\x92 T\x92s C", b"\x92 *\x92s *", [5, 12], [5, 13], ["tea", "café"]),
        (b"milk\xff", b"milk\xff", b"milk\xff", [], [], []),
    ]


def check_methods(spark):
    schema = "id long, body string not null, `a.b` string, meta struct<t: string, n: int>, "
    schema += "chat array<struct<role: string, text: string>>"
    rows = [(0, "tea, TEA", "tea", ("a tea", 7), [("tea", "café")]), (1, "milk", None, None, None)]
    frame = spark.createDataFrame(rows, schema).coalesce(1)
    labelled = Matcher(["café", "tea"], ignore_case=True, labels=["PLACE", "DRINK"])
    matcher = SparkMatcher(labelled.with_options(max_per_pattern=1))
    result = matcher.labels(matcher.find(matcher.count(frame, "BODY"), "meta.t"), "a.b")
    result = SparkMatcher(labelled).replace(result, "body", "*", output="BODY")
    for name in ("a.b", "meta.t", "chat.text"):
        result = matcher.replace(result, name, by_label={"PLACE": "P", "DRINK": "D"})
    assert result.columns == ["id", "BODY", "a.b", "meta", "chat", "count", "matches", "labels"]
    assert not result.schema["BODY"].nullable
    assert result.collect() == [
        (0, "*, *", "D", ("a D", 7), [("tea", "P")], 1, [(2, 5, 1)], ["DRINK"]),
        (1, "milk", None, None, None, 0, None, None),
    ]
    assert matcher.filter(frame, "body").select(frame.id).collect() == [(0,)]
    assert matcher.filter(frame, "body", invert=True).select("id").collect() == [(1,)]

    with pytest.raises(AnalysisException, match="`strings or binary` in `bigint`"):
        matcher.count(frame, "id")
    with pytest.raises(AnalysisException, match="`text` cannot be resolved"):
        matcher.filter(frame, "text")
    with pytest.raises(ValueError, match="no pattern"):
        matcher.replace(frame, "body", {"DRINK": "*"})


def check_conditions(spark):
    rows = [("tea, tea", ["tea", "café"]), ("tea", ["teapot"]), (None, None)]
    frame = spark.createDataFrame(rows, "body string, chat array<string>").coalesce(1)
    manymatch.spark.register(spark, MATCHER, "twice", min_matches=2)
    both = manymatch.spark.contains("chat", MATCHER, where="tea and café")
    judged = frame.select(functions.expr("twice_contains(body)"), both).collect()
    assert [*map(tuple, judged)] == [(True, True), (False, False), (None, None)]


def check_shipping():
    def shipped():
        return {name for name in os.listdir(SparkFiles.getRootDirectory()) if name.endswith(".mmi")}

    before = shipped()
    for kind in ("all", "all", "longest"):
        SparkMatcher(Matcher(["shipped once"], kind))
    assert len(shipped() - before) == 1


# One test, because each of pytest's workers would start a cluster of its own.
def test_a_job_gives_the_single_process_result(sessions, lake, capsys, monkeypatch):
    classic, client = sessions
    check_columns(classic, lake)
    check_sql(classic, lake)
    check_plans(classic, lake, capsys)
    check_streaming(classic, lake)
    check_bytes_that_are_not_utf8(classic)
    check_methods(classic)
    check_conditions(classic)
    check_shipping()

    # As in a program that has only a client.
    monkeypatch.setenv("SPARK_CONNECT_MODE_ENABLED", "1")
    monkeypatch.setattr(ConnectSession, "_default_session", client)
    check_columns(client, lake)
    run_recipe("Spark", spark=client)
