"""lavapipe, Mesa's Vulkan driver for CPUs."""

from __future__ import annotations

from nirkit import Driver, KernelBuilder, Op, meaning


@meaning("load_const_buf_base_addr_lvp")
def table_of_descriptors(k: KernelBuilder, number: Op) -> Op:
    """Each set has one, and a descriptor is known by its address there."""
    return k.resize(number, 64) << 32


DRIVER = Driver("lavapipe", r"\blvp_", subgroup_sizes=(8, 4, 16))
