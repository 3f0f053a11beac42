"""Attacks, defences and the order of a fight."""
