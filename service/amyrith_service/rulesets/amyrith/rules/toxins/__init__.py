"""Poison, disease and addiction."""
