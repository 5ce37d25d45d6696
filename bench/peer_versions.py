"""Says which version of each other tool a benchmark ran, and with which flags."""

import re
import subprocess

TOOLS = {
    "bbduk.sh",
    "bowtie",
    "csvgrep",
    "cutadapt",
    "grep",
    "grepcidr",
    "jq",
    "rg",
    "seqkit",
    "ugrep",
    "yara",
}
# The others take --version.
VERSION_ARGUMENTS = {"grepcidr": "-V", "seqkit": "version"}


def version(tool: str) -> str:
    words = [tool, VERSION_ARGUMENTS.get(tool, "--version")]
    # Some tools print it on standard error, and end with a status of failure.
    result = subprocess.run(words, capture_output=True, text=True, check=False)
    number = re.search(r"\d+(\.\d+)+", result.stdout + result.stderr)
    return f"{tool} {number[0] if number else 'of an unknown version'}"


def print_command(line: str) -> None:
    """Prints a shell command as an item of a list, with the version of each tool in it."""
    versions = ", ".join(version(tool) for tool in sorted(TOOLS.intersection(line.split())))
    print(f"- `{line}`" + (f" ({versions})" if versions else ""))
