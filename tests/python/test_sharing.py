"""One matcher in several threads, processes and programs."""

import concurrent.futures
import mmap
import multiprocessing
import pickle
import random
import signal
import subprocess
import sys
import threading

import pytest

from manymatch import BadIndexError, Matcher

TEXT = "Über cats, über-cat " * 100_000


def make_matcher():
    return Matcher(["über", "cat"], "longest", True, True, labels=["U", "C"], word_chars="-")


def saved_and_loaded(matcher, folder, **options):
    matcher.save(folder / "index")
    return Matcher.load(folder / "index", **options)


@pytest.mark.parametrize(
    "copy",
    [
        lambda matcher, _: pickle.loads(pickle.dumps(matcher)),
        lambda matcher, _: Matcher.from_bytes(matcher.to_bytes()),
        saved_and_loaded,
        lambda matcher, folder: saved_and_loaded(matcher, folder, rebuild=True),
        lambda matcher, folder: saved_and_loaded(matcher, folder, map=True),
    ],
)
def test_a_copy_keeps_patterns_labels_and_options(copy, tmp_path):
    matcher = copy(make_matcher(), tmp_path)
    assert matcher.replace("ÜBER cats über-cat Cat") == "U cats über-cat C"
    assert (len(matcher), matcher.pattern(0), matcher.label(1)) == (2, "über", "C")


def test_a_bad_file_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError):
        Matcher.load(tmp_path / "missing")
    with pytest.raises(BadIndexError, match="truncated"):
        Matcher.from_bytes(make_matcher().to_bytes()[:-1])


def command(*arguments, text=""):
    program = [sys.executable, "-m", "manymatch"]
    return subprocess.check_output([*program, *arguments], input=text, text=True)


def test_python_reads_the_command_s_index_and_options(tmp_path):
    command("-iw", "-e", "Cat", "--save", tmp_path / "a")
    assert list(Matcher.load(tmp_path / "a").find("cats CAT")) == [(5, 8, 0)]


def test_the_command_reads_python_s_index_and_options(tmp_path):
    Matcher(["dog"], whole_word=True, word_chars="-").save(tmp_path / "a")
    assert command("--load", tmp_path / "a", text="dogs\nhot-dog\na dog\n") == "a dog\n"


def test_python_keeps_what_only_the_command_uses(tmp_path):
    command("--both-strands", "-e", "AACG", "--save", tmp_path / "a")
    pickle.loads(pickle.dumps(Matcher.load(tmp_path / "a"))).save(tmp_path / "b")
    first, second = (command("--matches", "--load", tmp_path / name, text="CGTT") for name in "ab")
    assert first == second != ""


def test_overwriting_a_loaded_index_is_harmless(tmp_path):
    path = tmp_path / "index"
    Matcher(["cat", "dog"], labels=["x" * (17 << 20), "D"]).save(path)
    matcher = Matcher.load(path)
    path.write_bytes(b"")
    assert (matcher.replace("dog"), matcher.pattern(1)) == ("D", "dog")


def test_saving_loses_nothing(tmp_path):
    path = tmp_path / "file"
    path.write_text("my notes")
    with pytest.raises(OSError, match="not a manymatch index"):
        make_matcher().save(path)
    path.write_bytes(make_matcher().to_bytes())
    with pytest.raises(OSError, match="no patterns"):
        Matcher([]).save(path)
    assert len(Matcher.load(path)) == 2


def test_a_mapped_index_that_is_saved_over_goes_on_working(tmp_path):
    path = tmp_path / "index"
    Matcher(["dog"], labels=["D"]).save(path)
    mapped = Matcher.load(path, map=True)
    Matcher(["eel"]).save(path)
    assert mapped.replace("dog") == "D"


def count_on_threads(matcher):
    return matcher.count(TEXT, threads=3), list(matcher.find("cat"))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_children_scan_after_their_parent_has(method):
    matcher = make_matcher()
    assert count_on_threads(matcher) == (100_000, [(0, 3, 1)])
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(count_on_threads, [matcher] * 4) == [(100_000, [(0, 3, 1)])] * 4


def test_threads_with_different_options_share_a_matcher():
    matcher = Matcher(["cat", "cats"])

    def count(number):
        return matcher.count("cats " * 1000 * number, kind=["all", "first"][number % 2])

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        counts = list(pool.map(count, range(100)))
    assert counts == [1000 * number * (2 - number % 2) for number in range(100)]


# The scan would take minutes, and holds no memory: the pages are all the kernel's page of zeros.
def endless_text():
    return mmap.mmap(-1, 1 << 38, flags=mmap.MAP_PRIVATE, prot=mmap.PROT_READ)


def test_another_thread_runs_during_a_scan_and_ctrl_c_ends_it():
    scanner = threading.get_ident()
    interrupter = threading.Timer(0.2, signal.pthread_kill, [scanner, signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        interrupter.start()
        Matcher(["a", "b"], engine="dfa").count(endless_text(), threads=2)
    signal.signal(signal.SIGINT, previous)


def test_ctrl_c_ends_compiling():
    handled = []

    # Signals that wait for the end of a call are handled as one, so a second shows that none did.
    def interrupt_at_the_second(number, frame):
        handled.append(number)
        if len(handled) == 2:
            raise KeyboardInterrupt

    def patterns():
        chance = random.Random(1)
        yield from (chance.randbytes(100) for _ in range(200_000))
        signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)

    previous = signal.signal(signal.SIGALRM, interrupt_at_the_second)
    compiled = []
    try:
        with pytest.raises(KeyboardInterrupt):
            compiled.append(Matcher(patterns(), engine="dfa", threads=1))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
