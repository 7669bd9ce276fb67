"""Shrinking a shader while it still shows a fault."""
