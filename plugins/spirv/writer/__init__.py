"""From shaders to a module."""
