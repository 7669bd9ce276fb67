"""The portable ALU opcodes. Descriptions call the inputs a, b, c and d."""

# Each is a module whose table has its name in capitals. They load in this order, as far as a shader needs.
GROUPS = (
    "moves", "floats", "integers", "comparisons", "conversions", "approximations", "bits", "packing", "small_floats",
    "retired", "classic",
)  # fmt: skip
