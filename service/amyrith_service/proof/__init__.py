"""Dice that anyone can check; docs/dice.md is the specification."""
