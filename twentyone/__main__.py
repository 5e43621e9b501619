"""`python -m twentyone` is the `twentyone` command, for a machine where that is not on the PATH."""

import sys

from twentyone.cli import main

sys.exit(main())
