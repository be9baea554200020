"""`python -m chaguan`."""

from chaguan.cli import main

main()
