"""Terms, memories and polynomials are simplified as they are made. Plain evaluation must not notice."""

import operator
import random
from fractions import Fraction

import pytest

import nirkit
from nirkit.core.numbers import pattern_of
from nirkit.core.ops.evaluate import scalar_function
from nirkit.semantics.kernel.ops import ALIGNMENT_TESTS, Operation
from nirkit.semantics.kernel.spaces import BUFFERS, OUTPUTS
from nirkit.semantics.symbolic.arithmetic import aligned, apply
from nirkit.semantics.symbolic.memories import Address, choose_memory, load, store
from nirkit.semantics.symbolic.normal_forms import in_normal_form
from nirkit.semantics.symbolic.reals import real_of
from nirkit.semantics.symbolic.rewriting import Rewriter
from nirkit.semantics.symbolic.terms import MEMORY, PRODUCT, Terms

OPCODES = nirkit.parse("%a = undefined").operations.alu
BITS, ONES = 8, 255  # few, so that sums wrap and places meet
SEEDS = range(60)


def read(memory, region, offset, bits):
    """A memory is the bytes that were written. Any other follows from its place."""
    places = [(region, offset + at & ONES) for at in range(bits // 8)]
    return int.from_bytes(bytes(memory.get(place, hash(place) & ONES) for place in places), "little")


def written(memory, region, offset, bits, value):
    return memory | {(region, offset + at & ONES): value >> 8 * at & ONES for at in range(bits // 8)}


def value_of(term, known):
    if term not in known:
        known[term] = _computed(term, [value_of(argument, known) for argument in term.arguments])
    return known[term]


def _computed(term, given):
    match term.kind:
        case "constant":
            return term.detail
        case "sum":
            return term.detail[0] + sum(map(operator.mul, given, term.detail[1])) & (1 << term.bits) - 1
        case "function" if term.detail == PRODUCT:
            return given[0] * given[1] & ONES
        case "equal":
            return int(given[0] == given[1])
        case "choice" | "select":
            return given[1] if given[0] else given[2]
        case "load":
            return read(*given, term.bits)
        case "written":
            memory, region, anchor, *values = given
            for (distance, bits), value in zip(term.detail, values):
                memory = written(memory, region, anchor + distance, bits, value)
            return memory
    return scalar_function(term.detail.op, term.detail.bits)(*given)


class World:
    """Terms, each with what it should be worth."""

    def __init__(self, seed):
        self.rng, self.terms = random.Random(seed), Terms()
        self.known = {self.terms.fresh(BITS): self.rng.choice((0, 1, 2, 4, 128, 254, 255)) for _ in range(4)}
        self.numbers = [*self.known.items(), *((self.terms.constant(n, BITS), n) for n in (0, 1, 4, 128, 255))]
        self.truths = [(self.terms.true, 1), (self.terms.false, 0)]

    def check(self, term, wanted):
        assert value_of(term, self.known) == wanted
        return term, wanted

    def grow(self):
        numbers = "iadd isub imul ineg ishl ushr iand ior umin bcsel b2i8"
        name = self.rng.choice(f"{numbers} ieq ine ult uge ilt ige !iand !ior !ixor !inot !bcsel".split())
        op, bits = OPCODES[name.removeprefix("!")], 1 if name.startswith("!") or name == "b2i8" else BITS
        terms, values = zip(*[self.operand(kind.bits or bits) for kind in op.inputs])
        size = op.output.bits or bits
        made = self.check(apply(self.terms, Operation(op, bits), terms, size), scalar_function(op, bits)(*values))
        (self.truths if size == 1 else self.numbers).append(made)

    def operand(self, bits):
        if bits == 32:
            count = self.rng.randrange(10)
            return self.terms.constant(count, 32), count
        return self.rng.choice(self.truths if bits == 1 else self.numbers)


def grown(seed, size=120):
    world = World(seed)
    for _ in range(size):
        world.grow()
    return world


@pytest.mark.parametrize("seed", SEEDS)
def test_a_term_keeps_its_value_in_normal_form_and_under_a_true_fact(seed):
    world, normal = grown(seed), Rewriter(in_normal_form)
    facts = [term if holds else ~term for term, holds in world.truths]
    for term, wanted in world.numbers + world.truths:
        world.check(normal(term), wanted)
        world.check(world.terms.assuming(term, world.rng.choice(facts) & world.rng.choice(facts)), wanted)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_alignment_is_judged_by_the_low_bits(seed):
    world = grown(seed, 60)
    for term, wanted in world.numbers:
        power = world.rng.choice([power for power in ALIGNMENT_TESTS.values() if 1 < power <= 16])
        world.check(aligned(term, power), wanted % power == 0)


@pytest.mark.parametrize("space", [BUFFERS, OUTPUTS], ids=lambda space: space.name)
@pytest.mark.parametrize("seed", SEEDS[:30])
def test_a_load_finds_the_bytes_that_were_stored(seed, space):
    world = grown(seed, 20)
    rng, terms = world.rng, world.terms
    start = terms.fresh(MEMORY)
    world.known[start] = {}
    memories, anchors, regions = [(start, {})], rng.sample(world.numbers, 2), rng.sample(world.numbers, 2)
    for _ in range(80):
        (memory, plain), (other, its_plain) = memories[-1], rng.choice(memories[-3:])
        (region, number), (anchor, offset) = rng.choice(regions), rng.choice(anchors)
        distance, bits = rng.randrange(-3, 5), rng.choice((8, 16, 16, 32))
        address = Address(region, anchor + distance)
        world.check(load(memory, address, bits, space is BUFFERS), read(plain, number, offset + distance, bits))
        if rng.random() < 0.25:
            condition, holds = rng.choice(world.truths)
            memories.append((choose_memory(space, condition, memory, other), plain if holds else its_plain))
        else:
            value = terms.fresh(bits)
            world.known[value] = rng.getrandbits(bits)
            plain = written(plain, number, offset + distance, bits, world.known[value])
            memories.append((store(memory, address, value), plain))


def test_what_is_taken_for_one_polynomial_is_one_in_exact_arithmetic():
    steps = {"fadd": operator.add, "fsub": operator.sub, "fmul": operator.mul, "fneg": operator.neg}
    steps["ffma"] = lambda a, b, c: a * b + c
    rng, terms, regrouped = random.Random(0), Terms(), 0
    leaves = [(terms.fresh(32), Fraction(rng.getrandbits(60), 1 << 50)) for _ in range(2)]
    leaves += [(terms.constant(pattern_of(number, 32), 32), Fraction(number)) for number in (0.5, 1.0, -2.0)]

    def expression(depth):
        if depth == 0 or rng.random() < 0.2:
            return rng.choice(leaves)
        op = OPCODES[rng.choice(list(steps))]
        arguments, values = zip(*[expression(depth - 1) for _ in op.inputs])
        return apply(terms, Operation(op, 32), arguments, 32), steps[op.name](*values)

    first = {}
    for term, value in (expression(2) for _ in range(3000)):
        other, its_value = first.setdefault(real_of(term).signed, (term, value))
        assert value == its_value
        regrouped += other is not term and real_of(term).may_become(real_of(other))
    assert regrouped > 100
