"""The rules, without I/O or text."""
