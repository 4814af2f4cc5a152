"""`python -m whosang`."""

from whosang.cli import main

main()
