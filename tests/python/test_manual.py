"""The manual's Python gives what it shows. Spark's recipe is in test_spark.py."""

import doctest

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from manual import PAGE, run_recipe


@pytest.mark.parametrize("name", ["guide.md", "../README.md"])
def test_a_page_s_examples(name):
    result = doctest.testfile(str(PAGE.parent / name), module_relative=False, encoding="utf-8")
    assert result.attempted > 0 and result.failed == 0


@pytest.mark.parametrize(
    "library",
    ["Replacing", "Matching rules", "pandas", "Polars", "DuckDB", "Hugging Face datasets", "Dask"],
)
def test_a_library_s_recipe(library, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    run_recipe(library)


def test_a_benchmark_is_removed_from_parquet_files(tmp_path, monkeypatch):
    words = [f"wörd{number}" for number in range(20)]
    leaked = [
        "Q: " + " ".join(words[7:]) + ".",
        " \n\u00a0".join(words[:13]).upper(),
        "so, a short question?",
        "ａ short, question",
    ]
    kept = [" ".join(words[:12]), " ".join(words[1:14]) + "s", "a short quest", "", None]
    monkeypatch.chdir(tmp_path)
    lines = f"{' '.join(words)}\r\n\r\na short question?\r\n"
    (tmp_path / "benchmark.txt").write_text(lines, "utf-8-sig")
    (tmp_path / "corpus").mkdir()
    files = {"mixed": ((leaked + kept) * 1500, kept * 1500), "leaked": (leaked, [])}
    for name, (texts, _) in files.items():
        pq.write_table(pa.table({"text": texts}), f"corpus/{name}.parquet")

    run_recipe("Removing a benchmark from Parquet files")

    for name, (_, expected) in files.items():
        assert pq.read_table(f"clean/{name}.parquet")["text"].to_pylist() == expected
