"""The command `spume`, which the package brings along."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores it, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(Path(__file__).with_name("spume"), ["spume", *sys.argv[1:]])


if __name__ == "__main__":
    main()
