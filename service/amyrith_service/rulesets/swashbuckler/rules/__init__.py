"""The rules, a file per chapter, without I/O or text."""
