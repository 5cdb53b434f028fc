"""Train the networks of `--method neunli`."""
