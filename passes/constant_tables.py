"""Turn local arrays of constants into data."""

from __future__ import annotations

from collections.abc import Hashable

from nirkit import CONTROL_FLOW, Builder, Function, Variable, function_pass, initial_value, initializer_of
from nirkit.passes.support.locals import PlainLocal, plain_locals, writes_whole_value

_MAX_ELEMENTS_PER_STORE = 4  # a sparser table would be mostly padding


@function_pass("constant-tables", preserves=CONTROL_FLOW)
def constant_tables(func: Function) -> None:
    """Give a lookup table an initializer in place of the stores that fill it, and share tables that are equal.

        decl_var uint[2] t                   decl_var uint[2] t = { { 0x00000005 }, { 0x00000007 } }
        @store_deref (&t[0], 5)        =>
        @store_deref (&t[1], 7)

    Where the stores are does not matter, since an element that is read before it is written may hold anything.
    A load from a table at a constant index becomes the constant.
    """
    tables: dict[Hashable, Variable] = {}
    for local in list(plain_locals(func)):
        variable = local.variable
        if variable.type.is_value or (local.stores and not _absorb_stores(local)) or variable.initial is None:
            continue
        if isinstance(variable.initial, Variable):
            continue
        # As numbers 0.0 and -0.0 are equal, and their spellings are not.
        twin = tables.setdefault((variable.type, variable.access, variable.precision, repr(variable.initial)), variable)
        for load, deref in local.loads:
            if (bits := initial_value(deref)) and load.bits == deref.type.bits:
                load.replace_with(Builder(before=load).const(*bits, bits=load.bits))
            elif twin is not variable:
                deref.path()[0].variable = twin
                func.touch()


def _absorb_stores(local: PlainLocal) -> bool:
    """Does nothing, and returns False, unless each element is only ever given one constant."""
    variable, _, stores = local
    lengths, type, elements = [], variable.type, 1
    while type.element and not type.is_value:
        lengths.append(type.length)
        type, elements = type.element, elements * type.length
    if variable.initial is not None or not type.is_value or elements > _MAX_ELEMENTS_PER_STORE * len(stores):
        return False
    values: dict[tuple[int, ...], tuple[int, ...]] = {}
    for store in stores:
        indices = [step.constant_index for step in store.deref.path()[1:]]
        at = tuple([index for index, length in zip(indices, lengths) if index is not None and 0 <= index < length])
        bits = store.instr.sources[1].constant
        if not bits or len(at) < len(lengths) or not writes_whole_value(store) or values.setdefault(at, bits) != bits:
            return False
    variable.initial = initializer_of(variable.type, values)
    for store in stores:
        store.instr.remove()
    return True
