"""The portable intrinsics."""

# Each is a module whose table has its name in capitals. They load in this order, as far as a shader needs.
GROUPS = (
    "variables", "buffers", "control", "images", "varyings", "system_values", "subgroups", "rays", "matrices",
    "retired",
)  # fmt: skip
