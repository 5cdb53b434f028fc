"""Everything that is trained. Needs the train extra."""
