"""The rulebook's statuses."""
