"""Testing that a transformed shader does what the original did. `compare.compare` is the way in."""
