"""The `vitalscope` command."""

import os
import signal
import sys

from . import _native
from ._reports import SITE


def main() -> int:
    # Python's own handler would wait for the command to end.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ.setdefault("VITALSCOPE_SITE", str(SITE))
    return _native.command(["vitalscope", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
