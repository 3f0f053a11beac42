"""Making a hero, and raising their values."""
