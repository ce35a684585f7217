"""`bmeg-eval store`, as python -m tests.tools.store NB..."""

import sys
from pathlib import Path

from bmeg_eval.course.store import store

if __name__ == "__main__":
    for name in sys.argv[1:]:
        store(Path(name))
