"""A table's own effects and talents."""
