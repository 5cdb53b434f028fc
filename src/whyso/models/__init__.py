"""Download, cache and run the pretrained models."""
