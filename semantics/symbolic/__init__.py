"""What a shader computes for all inputs at once: as terms of nirkit's own, and where that is not enough, of Z3."""
