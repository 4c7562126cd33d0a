"""`python -m oandx` is the `oandx` command."""

import sys

from oandx.cli import main

if __name__ == "__main__":
    sys.exit(main())
