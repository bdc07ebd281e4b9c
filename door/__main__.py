"""`python -m door` is the rampdoor command."""

import sys

from door.cli.main import main

sys.exit(main())
