"""Any order of the bundled passes must leave a strictly valid shader that computes the same."""

import random
from functools import cache
from itertools import pairwise, product

import pytest
from generate import case
from generate_fragment import build_fragment
from generate_memory import build_memory
from hypothesis import event, given
from hypothesis import strategies as st
from strategies import compute_shaders, fragment_shaders, seeded

import nirkit
from nirkit.plugins.standard import nirkit_passes

NAMES = sorted(item.name for item in nirkit_passes())
# Most passes find little to do until calls are gone and locals are values.
IN_VALUES = "inline,simplify-derefs,globals-to-locals,lower-var-copies,vars-to-ssa,copy-prop"
OPENINGS = ("", "inline", IN_VALUES, f"{IN_VALUES},constant-fold,cse,dce", "default", "default,from-ssa")
openings = st.sampled_from(OPENINGS)
pipelines = st.permutations(NAMES).map(lambda names: names[:20])


def strict_faults(shader):
    return {fault.message for fault in nirkit.validate(shader, strict=True)}


def after_each(shader, names):
    faults = strict_faults(shader)  # some loops have a bare `continue`, as older Mesa allows
    for name in names:
        if name == "lower-explicit-io" and any(v.mode == "shared" and v.initial for v in shader.variables):
            continue  # which it refuses
        shader = nirkit.optimize(shader, name)
        faults_before, faults = faults, strict_faults(shader)
        assert faults <= faults_before, name
    return shader


@seeded(50)
@given(compute_shaders, openings, pipelines)
def test_a_random_pipeline_keeps_buffers(shader, opening, names):
    result = nirkit.parse(str(after_each(shader, [opening, *names])))
    for inputs in (case(0), case(1)):
        assert nirkit.run(result, inputs) == nirkit.run(shader, inputs)


@seeded(50)
@given(fragment_shaders, openings, pipelines)
def test_a_random_pipeline_keeps_outputs(shader, opening, names):
    verdict = nirkit.compare(shader, str(after_each(shader, [opening, *names])), runs=4, solve=False)
    event(verdict.status)
    assert verdict.status != "differs", verdict.reason


@cache
def opened(seed, build, opening):
    return nirkit.optimize(build(random.Random(seed)), opening)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "repair-ssa"])
def test_the_generators_make_work_for_each_pass(name):
    for choice in product(range(20), (build_fragment, build_memory), OPENINGS):
        shader = opened(*choice)
        result = after_each(shader, [name])
        if str(result) != str(shader):
            verdict = nirkit.compare(shader, result, solve=False)
            assert verdict.status != "differs", verdict.reason
            if verdict.status != "inconclusive":
                return
    pytest.fail("the pass never made a change that could be confirmed")


@seeded(15)
@given(compute_shaders)
def test_default_and_unroll_keep_results(shader):
    result = nirkit.optimize(shader, "default,unroll,default")
    assert nirkit.run(result, case(0)) == nirkit.run(shader, case(0))


def test_repair_ssa_mends_a_use_of_any_earlier_value():
    was_broken = []

    @seeded(40)
    @given(compute_shaders, st.data())
    def mend(shader, data):
        instrs = list(shader.entrypoint.instructions("iadd", "imul", "ixor"))
        instrs = [instr for instr in instrs if instr.shape == instrs[0].shape]
        for earlier, later in pairwise(instrs):
            if data.draw(st.booleans()):
                later.sources[0].set(earlier)
        was_broken.append(bool(nirkit.validate(shader)))
        assert not nirkit.validate(nirkit.optimize(shader, "repair-ssa"))

    mend()
    assert any(was_broken)
