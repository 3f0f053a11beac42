"""A character: its sheet, its values and its view."""
