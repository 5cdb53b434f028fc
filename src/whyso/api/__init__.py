"""The public face of whyso."""
