"""Damage and armour."""
