"""Small changes of meaning that leave a shader valid, for testing that the prover never vouches for one."""

import nirkit
from nirkit import Alu, Builder, Const, Deref, If, IntrinsicCall, Tex
from nirkit.semantics.verify import testing
from nirkit.semantics.verify.relater import Relater


def _like(op, other):
    return (op.inputs, op.output) == (other.inputs, other.output) and op is not other and not op.retired and op.fold


def _other_opcode(alu, rng):
    if fitting := [op for op in alu.function.shader.operations.alu if _like(op, alu.op)]:
        alu.replace_with(Builder(before=alu).alu(rng.choice(fitting).name, *alu.sources))


def _other_source(instr, rng):
    use = rng.choice(instr.sources)
    earlier = instr.block.snapshot()[: instr.block.snapshot().index(instr)]
    alike = [v for v in earlier if v.shape == use.value.shape and isinstance(v, Deref) == isinstance(use.value, Deref)]
    if alike:
        use.set(rng.choice(alike))


def _other_channels(alu, rng):
    use = rng.choice(alu.sources)
    use.set(use.value, tuple(rng.randrange(use.value.components) for _ in use.channels))


def _other_constant(const, rng):
    if const.uses:
        changed = [(value ^ 1 << rng.randrange(const.bits)) for value in const.values]
        rng.choice(list(const.uses)).set(Builder(after=const).const(*changed, bits=const.bits))


def _other_index(call, rng):
    numbers = [name for name, value in call.typed_indices.items() if type(value) is int]
    if numbers:
        name = rng.choice(numbers)
        call.set_index(name, call.number(name) ^ rng.choice((1, 2, 4)))


def _moved_up(instr, rng):
    for _ in range(rng.randrange(1, 6)):
        if instr.prev and instr.prev.opcode != "phi" and instr.prev not in [use.value for use in instr.sources]:
            nirkit.Cursor.before(instr.prev).move_here(instr)


def _negated(node, rng):
    node.condition.set(Builder(at=nirkit.Cursor.end_of(node.prev)).inot(node.condition.value))


MUTATIONS = (
    (lambda x: isinstance(x, Alu), _other_opcode),
    (lambda x: isinstance(x, Alu), _other_channels),
    (lambda x: isinstance(x, Alu) and x.flags, lambda alu, rng: setattr(alu, "flags", frozenset())),
    (lambda x: isinstance(x, Alu | IntrinsicCall | Tex | Deref) and x.sources, _other_source),
    (lambda x: isinstance(x, Const), _other_constant),
    (lambda x: isinstance(x, IntrinsicCall), _other_index),
    (lambda x: isinstance(x, IntrinsicCall) and not x.can_reorder, _moved_up),
    (lambda x: isinstance(x, IntrinsicCall) and not x.components, lambda call, rng: call.remove()),
    (lambda x: isinstance(x, If), _negated),
)


def mutant(shader, rng):
    """A valid copy that reads otherwise, or None."""
    copy = nirkit.clone_shader(shader)
    fits, mutate = rng.choice(MUTATIONS)
    sites = [x for function in copy.functions for x in (*function.instructions(), *function.ifs()) if fits(x)]
    try:
        mutate(rng.choice(sites), rng)
        text = str(copy)
        copy = nirkit.parse(text)
        return None if text == str(shader) or nirkit.validate(copy) else copy
    except (IndexError, ValueError, nirkit.NirError):  # there is no such site, or the change does not fit it
        return None


def replayed(before, after, runs):
    """The verdict of the seeded cases alone."""
    return testing.Tests(Relater().relate(before, after)).run(runs)


def verdicts(before, after):
    """What `compare` says, and what running alone says of a pair that it proved."""
    status = nirkit.compare(before, after, runs=4).status
    return status, replayed(before, after, 24) if status == "proved" else None
