"""What characters carry and own."""
