"""Numbers made up from names."""

from hashlib import blake2b


def digest(*parts: object) -> int:
    """64 bits that depend on numbers, strings and tuples of them, and on neither the process nor the machine."""
    return int.from_bytes(blake2b(ascii(parts).encode(), digest_size=8).digest(), "little")


def fraction(dice: int) -> float:
    """A number from 0 to 1, from the low bits."""
    return dice % (1 << 24) / (1 << 24)
