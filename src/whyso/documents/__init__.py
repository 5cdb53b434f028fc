"""Files to located sentences."""
