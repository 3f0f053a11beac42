"""A whole table as a file; docs/hosting.md describes the format."""
