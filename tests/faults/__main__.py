"""Keep matches and tournaments going while the site is broken again and again, then check them."""

import argparse
import json
import secrets
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from tests.faults.planted import BUGS
from tests.faults.run import run


def positive(text):
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number above zero, not {text!r}")
    return int(text)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("--seconds", type=positive, default=60, help="of faults; default: 60")
    parser.add_argument("--faults", type=positive, default=1, help="go on until there are so many")
    parser.add_argument("--cluster", action="store_true", help="on PostgreSQL and Redis")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--plant", choices=BUGS, help="run a site that has this bug")
    arguments = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="tavla-faults-"))
    try:
        problems, figures = run(folder / "data", **vars(arguments))
    except (pytest.skip.Exception, pytest.fail.Exception) as missing_program:
        sys.exit(str(missing_program))
    for problem in problems:
        print(f"VIOLATION {problem}")
    if problems:
        print(f"The site's logs are in {folder}")
    else:
        shutil.rmtree(folder)
    print(json.dumps(figures))
    sys.exit(1 if problems else 0)


if __name__ == "__main__":
    main()
