"""Staked matches through crashes and bad lines: `python -m tests.faults --help`."""
