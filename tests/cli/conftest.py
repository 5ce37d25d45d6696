import os
from collections import defaultdict
from random import Random

import pytest


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("GREP_COLORS", raising=False)
    monkeypatch.delenv("GREP_COLOR", raising=False)


def pytest_collection_modifyitems(items):
    """With MANYMATCH_CASES_PER_TEST set, keeps only so many of each test's cases."""
    if not (most := int(os.environ.get("MANYMATCH_CASES_PER_TEST") or 0)):
        return
    cases = defaultdict(list)
    for item in items:
        cases[item.path, item.originalname].append(item)
    samples = (Random(1).sample(each, min(most, len(each))) for each in cases.values())
    items[:] = [item for sample in samples for item in sample]
