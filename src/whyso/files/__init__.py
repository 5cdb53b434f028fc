"""Bytes to text and to rows, within stated limits."""
