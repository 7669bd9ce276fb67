import random

import pytest

import nirkit
from nirkit import Builder, NirError, Rule, RuleError, Shader, Swizzled, constants, op, variables
from nirkit.core.ops.evaluate import evaluate
from nirkit.core.rules.index import ANYTHING, RuleIndex
from nirkit.core.rules.rewrite import RuleSet
from nirkit.passes.rules import RULES
from nirkit.semantics.proofs.cases import RuleCase
from nirkit.semantics.proofs.instance import Instance, Subterm
from nirkit.semantics.proofs.obligations import Obligations
from nirkit.semantics.proofs.sampling import random_value

a, b = variables("a b")
(K,) = constants("K")


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: Rule(op.ieq(a, b).sized(32), a), "sizes cannot agree"),
        (lambda: Rule(op.flt(a, b), a), "sizes cannot agree"),
        (lambda: Rule(op.iadd(op.u2u8(a), op.u2u16(b)), 0), "sizes cannot agree"),
        (lambda: Rule(op.iadd(a.sized(8), 256), a), "256 has 16/32/64 bits where 8 are needed"),
        (lambda: Rule(op.ineg(a), op.i2i(op.u2u(a))), "nothing decides the size of u2u"),
        (lambda: Rule(op.ineg(a), b), "b is not in the pattern"),
        (lambda: Rule(op.fdot3(a, b), a), "number of components"),
        (lambda: Rule(op.ineg(a), a, when=op.ieq(a, 0)), "a guard cannot read the variable a"),
        (lambda: Rule(op.iadd(a, K), a, when=op.ieq(K, 0) or op.ieq(K, 1)), "write &, | and ~"),
        (lambda: Rule(a, a), "must start with an opcode"),
        (lambda: Rule(op.iadd(a), a), "iadd takes 2 sources"),
        (lambda: Rule(op.fneg(a), a, loses="sign"), "not sign"),
    ],
)
def test_a_senseless_rule_is_rejected_when_declared(declare, message):
    with pytest.raises(RuleError) as caught:
        declare()
    assert message in str(caught.value)


def test_a_misspelt_opcode_gets_a_suggestion():
    with pytest.raises(AttributeError, match="did you mean 'fmul'"):
        op.fmull(a, b)


def test_rules_that_cannot_apply_are_never_tried():
    wanted = Rule(op.iadd(op.imul(a, b), b), a)
    index = RuleIndex([*(Rule(op.iadd(op.imul(a, n), b), a) for n in range(1000)), wanted])
    product, _ = index.step(op.imul.declaration, ANYTHING, ANYTHING)
    _, candidates = index.step(op.iadd.declaration, ANYTHING, product)
    assert {candidate.rule for candidate in candidates} == {wanted}


def test_rules_that_undo_each_other_are_named():
    function = nirkit.parse("%a = @load_subgroup_id\n%b = ineg %a\n@use (%b)").entrypoint
    index = RuleSet([Rule(op.ineg(a), op.isub(0, a)), Rule(op.isub(0, a), op.ineg(a))])
    with pytest.raises(NirError, match=r"without end: .*ineg\(a\) -> isub\(0, a\)"):
        index.apply(function)


def test_a_lowering_from_a_plugin_is_not_undone(tmp_path):
    plugin = tmp_path / "lowering.py"
    plugin.write_text(
        "from nirkit import Rule, hookimpl, op, variables\n"
        "a, b = variables('a b')\n"
        "@hookimpl\n"
        "def nirkit_rules():\n"
        "    return [Rule(op.fsub(a, b), op.fadd(a, op.fneg(b)))]\n"
    )
    result = nirkit.optimize("%v = @load_frag_coord\n%d = fsub %v.x, %v.y\n@use (%d)", "algebraic", plugins=[plugin])
    assert [instr.opcode for instr in result.entrypoint.instructions()][1:3] == ["fneg", "fadd"]


def planted(rule, rng):
    """A function that holds a rule's pattern at random sizes, with its commutative sources in random order."""
    sizes = {size: rng.choice(size.options()) for size in rule.open_sizes}
    function = Shader().add_function("main")
    build, made, inputs = Builder(function), {}, {}

    def make(node):
        term, bits, width = node.term, node.bits(sizes), node.width or 1
        if term.kind == "number":
            return build.const(*[node.pattern(bits)] * width, bits=bits)
        if term.kind == "apply":
            declared, sources = term.opcode.at(bits), [make(argument) for argument in node.arguments]
            if declared.commutative and rng.randrange(2):
                sources[:2] = sources[1::-1]
            return build.alu(declared, *sources, flags=term.flags)
        if term.name not in made:
            inputs[term.name] = values = tuple(random_value(rng, bits, node.base == "float") for _ in range(width))
            if term.kind == "constant":
                made[term.name] = build.const(*values, bits=bits)
            else:
                hidden = build.undefined(bits, width + 1)
                known[hidden] = (*values[::-1], 0)
                made[term.name] = Swizzled(hidden, tuple(range(width))[::-1])
        return made[term.name]

    known = {}
    sink = build.intrinsic("use", make(rule.pattern))
    return function, sink, sizes, inputs, known


def value_of(instr, known):
    if instr in known or instr.constant:
        return instr.constant or known[instr]
    sources = [[value_of(use.value, known)[channel] for channel in use.channels] for use in instr.sources]
    return evaluate(instr.op, instr.operation_bits, sources, instr.components)


def test_the_matcher_finds_each_unguarded_rule_and_builds_what_was_proved():
    rng = random.Random(0)
    for rule in (rule for rule in RULES if not rule.guard):
        index = RuleSet([rule])
        for _ in range(2):
            function, sink, sizes, inputs, known = planted(rule, rng)
            root = sink.sources[0].value
            index.apply(function)
            assert root.removed, rule
            instance = Instance(rule, sizes)
            built = value_of(sink.sources[0].value, known)
            instance.after = instance.after._replace(result=Subterm(instance.bits, len(built), "built").whole)
            instance.after.subterms.append(instance.after.result.subterm)
            stand_ins = {name: (0,) * each.width for name, each in instance.inputs.items()}
            case = RuleCase(Obligations(instance), {**stand_ins, **inputs, "built": built})
            assert not (case.counts and case.fault), (rule, inputs, built)


def test_the_bundled_rules_come_to_rest_on_their_own_patterns():
    rng, index = random.Random(1), RuleSet(RULES)
    for rule in RULES * 2:
        function = planted(rule, rng)[0]
        for _ in range(4):
            revision = function.revision
            index.apply(function)
        assert function.revision == revision, rule
        assert not [fault for fault in nirkit.validate(function.shader) if fault.severity == "error"], rule
