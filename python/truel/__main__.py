"""The `truel` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python's handler would only run once the command has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["truel", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
