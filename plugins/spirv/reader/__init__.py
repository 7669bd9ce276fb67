"""From a SPIR-V module to NIR."""
