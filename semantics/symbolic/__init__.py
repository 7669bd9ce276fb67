"""What instructions compute, as terms of Z3."""
