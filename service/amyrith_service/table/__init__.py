"""A table: frame → validate → authorise → rules → commit → view per reader → send. It knows no ruleset by name."""
