"""`python -m skill.scheduler` is `habla tick`."""

import sys

from skill.cli.main import main

main(["tick", *sys.argv[1:]])
