"""The Amyrith rules service. Its public surface is the command line and the wire; these modules are internal."""
