"""Work divided over a Ray cluster. Needs the ray extra, which is imported only on connecting."""
