"""Packing the executable into downloads."""
