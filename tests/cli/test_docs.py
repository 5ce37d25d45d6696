"""The commands in the manual print what it shows, and its links lead somewhere."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from command import PROGRAM, save

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
# A command goes on after a line that ends with a backslash or a bar.
STEP = re.compile(r"^\$ ((?:.*[\\|]\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def steps_of(page):
    """Each command of the page's console blocks, with what it prints."""
    blocks = re.findall(r"^```console\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    return [step for block in blocks for step in STEP.findall(block)]


@pytest.mark.parametrize(
    "name", "guide README cli conditions indicators mismatches records".split()
)
def test_a_page_s_commands_print_what_it_shows(name, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(PROGRAM).parent), prepend=os.pathsep)
    steps = steps_of(next(page for page in PAGES if page.stem == name))
    assert any("manymatch" in command for command, _ in steps)
    for command, shown in steps:
        if listed := re.fullmatch(r"cat (\S+)", command):
            save(listed[1], shown)  # That is how a page gives its inputs.
            continue
        result = subprocess.run(
            command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=120
        )
        assert (result.stdout.decode(), result.returncode) == (shown, 0), command


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert not [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme]
