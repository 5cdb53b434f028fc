"""The parts of `benchmarks/versus_peer.py`."""
