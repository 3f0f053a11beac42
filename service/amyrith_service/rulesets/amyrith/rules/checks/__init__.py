"""Checks and their odds."""
