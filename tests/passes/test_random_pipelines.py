"""Any order of the bundled passes must leave a strictly valid shader that computes the same."""

from itertools import pairwise

from generate import case
from hypothesis import given
from hypothesis import strategies as st
from strategies import compute_shaders, fragment_shaders, seeded

import nirkit
from nirkit.plugins.standard import nirkit_passes

NAMES = sorted(item.name for item in nirkit_passes())
# Most passes find little to do until calls are gone and locals are values.
IN_VALUES = "inline,simplify-derefs,globals-to-locals,lower-var-copies,vars-to-ssa,copy-prop"
openings = st.sampled_from(("", "inline", IN_VALUES, f"{IN_VALUES},constant-fold,cse,dce", "default"))
pipelines = st.permutations(NAMES).map(lambda names: names[:20])


def strict_faults(shader):
    return {fault.message for fault in nirkit.validate(shader, strict=True)}


def after_each(shader, opening, names, fired):
    """The shader after the passes. Those that changed it are added to `fired`."""
    text, faults = str(shader), strict_faults(shader)  # some loops have a bare `continue`, as older Mesa allows
    for name in (opening, *names):
        if name == "lower-explicit-io" and any(v.mode == "shared" and v.initializer for v in shader.variables):
            continue  # which it refuses
        shader = nirkit.optimize(shader, name)
        text_before, text = text, str(shader)
        if text != text_before:
            fired.add(name)
            faults_before, faults = faults, strict_faults(shader)
            assert faults <= faults_before, name
    return nirkit.parse(text)


def test_random_pipelines_keep_results_and_every_pass_fires():
    fired = set()

    @seeded(60)
    @given(compute_shaders, openings, pipelines)
    def keep_buffers(shader, opening, names):
        result = after_each(shader, opening, names, fired)
        for inputs in (case(0), case(1)):
            assert nirkit.run(result, inputs) == nirkit.run(shader, inputs)

    @seeded(60)
    @given(fragment_shaders, openings, pipelines)
    def keep_outputs(shader, opening, names):
        verdict = nirkit.compare(shader, after_each(shader, opening, names, fired), runs=4, solve=False)
        assert verdict.status != "differs", verdict.reason
        verdicts.append(verdict.status)

    verdicts = []
    keep_buffers()
    keep_outputs()
    assert [name for name in NAMES if name not in fired] == ["repair-ssa"]  # which valid SSA leaves idle
    assert verdicts.count("inconclusive") < len(verdicts) / 5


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
