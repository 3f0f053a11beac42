"""What the GM prepares before the evening: encounters, and dangers such as traps."""
