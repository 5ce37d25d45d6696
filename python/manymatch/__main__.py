"""Starts the command, which is installed inside the package, beside its native libraries."""

import os
import signal
import sys


def main() -> None:
    # Python ignores these signals, and the command would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(__file__), "bin", "manymatch")
    os.execv(program, ["manymatch", *sys.argv[1:]])


if __name__ == "__main__":
    main()
