"""Passes that bring a shader into the form that the writer needs."""
