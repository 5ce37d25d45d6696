"""What another project's build gets. `make install-check` goes on to compile and run it."""

import re
import subprocess
from pathlib import Path


def test_a_consumer_gets_the_library_alone_and_installs_nothing(tmp_path: Path) -> None:
    consumer = Path(__file__).with_name("consumer")
    subprocess.check_call(["cmake", "-GNinja", "-S", consumer, "-B", tmp_path])
    steps = subprocess.check_output(["ninja", "-C", tmp_path, "-t", "commands"], text=True)
    compiled = set(re.findall(r"CMakeFiles/(\w+)\.dir/\S+\.o\b", steps))
    assert compiled == {"manymatch_objects", "find_shared", "find_static"}
    assert re.search(r"-o find_shared .*libmanymatch\.so", steps)
    assert re.search(r"-o find_static .*libmanymatch\.a", steps)

    subprocess.check_call(["cmake", "--install", tmp_path, "--prefix", tmp_path / "prefix"])
    assert not (tmp_path / "prefix").exists()
