"""Figures as Markdown."""

import statistics
import sys


def progress(text):
    print(text, file=sys.stderr, flush=True)


def spread(values, digits=0):
    """The median, with the lowest and highest in brackets."""
    low, middle, high = (f"{value:,.{digits}f}" for value in (min(values), statistics.median(values), max(values)))
    return middle if len(values) == 1 else f"{middle} ({low}–{high})"


def print_table(header, rows):
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |")
    print(flush=True)
