"""What `make` does about missing packages for a user who is not root."""

import os
import subprocess
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts/install-packages.sh"


def set_up(folder: Path, sudo_status: int, has_libraries: bool) -> tuple[int, str, str]:
    """The status, the message and the calls of sudo, where Debian's packages are all missing."""
    calls = folder / "calls"
    calls.touch()
    programs = {
        "id": "echo 1000",
        "dpkg-query": "exit 1",
        "apt-get": "exit 1",
        "pkg-config": f"exit {int(not has_libraries)}",
        "sudo": f'echo "$@" >>{calls}; exit {sudo_status}',
    }
    for name, script in programs.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    variables = os.environ | {"PATH": f"{folder}:{os.environ['PATH']}"}
    result = subprocess.run([SCRIPT, "build"], env=variables, capture_output=True, text=True)
    return result.returncode, result.stderr, calls.read_text()


def test_libraries_from_elsewhere_need_no_sudo(tmp_path: Path) -> None:
    assert set_up(tmp_path, sudo_status=1, has_libraries=True) == (0, "", "")


def test_sudo_installs_what_is_missing(tmp_path: Path) -> None:
    status, _, calls = set_up(tmp_path, sudo_status=0, has_libraries=False)
    assert status == 0 and "apt-get install" in calls and "libhwy-dev" in calls


def test_without_sudo_the_message_says_what_to_do(tmp_path: Path) -> None:
    status, message, _ = set_up(tmp_path, sudo_status=1, has_libraries=False)
    assert status == 1 and "libhwy-dev" in message and "environment.yml" in message
