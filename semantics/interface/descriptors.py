"""How a binding is packed into the values that lead to it, in each of Mesa's address formats.

A binding is one word, its handle, in which a plain number N means binding N of set 0.
"""

from __future__ import annotations

from collections.abc import Sequence

from nirkit.core.ops.machine_math import mask

SET_SHIFT, ELEMENT_SHIFT = 12, 18
_BOUND = 0x4B  # the top byte of the address of a bound buffer; its handle and an offset follow
TABLE_SHIFT = 32  # the address of a driver's Nth table of descriptors is N shifted by this
TABLE_ENTRY = "descriptor"  # begins the name of a buffer that is known only by where a driver keeps its descriptor


def element_name(name: str, element: int) -> str:
    return f"{name}[{element}]" if element else name


def binding_name(handle: int) -> str:
    element, rest = divmod(handle, 1 << ELEMENT_SHIFT)
    return element_name("{}.{}".format(*divmod(rest, 1 << SET_SHIFT)), element)


def handle_of(index: Sequence[int]) -> int:
    """`index` is a descriptor without its offset."""
    return (index[0] << SET_SHIFT) + index[1] if len(index) > 1 else index[0]


def address_of(handle: int) -> int:
    return _BOUND << 56 | (handle & mask(24)) << 32


def bound_at(address: int) -> tuple[str, int] | None:
    """The buffer and offset of an address that was made from a descriptor."""
    return (binding_name(address >> 32 & mask(24)), address & mask(32)) if address >> 56 == _BOUND else None


def descriptor_of(handle: int, bits: int, components: int) -> tuple[int, ...]:
    if bits == 64:
        return (address_of(handle), 0, 0, 0)[:components]
    if components == 3:
        desc_set = handle >> SET_SHIFT & mask(ELEMENT_SHIFT - SET_SHIFT)
        return (desc_set, handle - (desc_set << SET_SHIFT) & mask(32), 0)
    if components == 4:
        return (0, address_of(handle) >> 32, mask(32), 0)
    return (handle & mask(32), 0)[:components]


def buffer_of(index: Sequence[int], bits: int) -> str:
    """The name of the buffer that a lowered access picks."""
    if bits < 64:
        return binding_name(handle_of(index))
    bound = bound_at(index[0])
    return bound[0] if bound else f"{TABLE_ENTRY} {index[0]:#x}"


def target_of(pointer: Sequence[int], bits: int, mode: str) -> tuple[str | None, int]:
    """The buffer and offset that a cast of this descriptor or address points at. A plain address has no buffer."""
    if bits == 64 or len(pointer) == 4:
        address = pointer[0] if bits == 64 else (pointer[0] | pointer[1] << 32) + pointer[3]
        return bound_at(address) or (None, address)
    if mode in ("ssbo", "ubo"):
        return binding_name(handle_of(pointer[:-1] or pointer)), pointer[-1] * (len(pointer) > 1)
    return None, pointer[0]
