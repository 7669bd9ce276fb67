"""What four drivers of Mesa 25.2 printed for shaders of this project's. Only the drivers' own steps are judged here."""

import re
from functools import cache

import pytest
from log_steps import steps_of, verdicts_of
from traces import driver_log


@cache
def steps(log):
    return steps_of(driver_log(log))


def with_change(step, pattern, replacement):
    text, count = re.subn(pattern, replacement, "\n".join(step.after.source.lines), count=1)
    assert count
    after = step.after._replace(source=step.after.source._replace(lines=text.split("\n")))
    swapped = {step.after.number: after}
    links = [
        link._replace(stages=tuple((old, swapped.get(new.number, new)) for old, new in link.stages))
        for link in step.links
    ]
    return step._replace(after=after, links=tuple(links))


# A log, a pass, which of its steps, and a mistake in what that pass has made.
ROWS = [
    ("radv-marble", "radv_nir_apply_pipeline_layout", 0, r"= fmul ", "= fadd "),
    ("radv-marble", "radv_nir_lower_vs_inputs", 0, r"= fmul ", "= fadd "),
    ("radv-marble", "ac_nir_lower_ps_late", 0, r"rtz_split (%\d+), (%\d+)", r"rtz_split \2, \1"),
    ("turnip-marble", "tu_lower_io", 0, r"= fmul ", "= fadd "),
    ("turnip-marble", "ir3_nir_lower_ubo_loads", 0, r"(@copy_ubo_to_uniform_ir3 .*)base=0", r"\1base=4"),
    ("turnip-marble", "ir3_nir_lower_preamble", 0, r"(@load_const_ir3 .*)base=0", r"\1base=1"),
    ("turnip-marble", "lower_binning", 0, r"= fmul ", "= fadd "),
    ("turnip-tally", "ir3_nir_lower_ssbo_size", 0, r"= ishl (%\d+, %\d+ \(0x1\))", r"= ushr \1"),
    ("turnip-tally", "nir_lower_system_values", 0, r"@load_instance_id", "@load_vertex_id"),
    ("v3dv-marble", "v3d_nir_lower_io", 0, r"(@store_output .*)base=3,", r"\1base=2,"),
    ("v3dv-marble", "v3d_nir_lower_io", 0, r"(@store_output .*)base=5,", r"\1base=4,"),
    ("v3dv-marble", "v3d_nir_lower_io", 1, r"= frcp ", "= fneg "),
    ("v3dv-marble", "nir_remove_unused_io_vars", 0, r"= fmul ", "= fadd "),
    ("gl-marble", "gl_nir_lower_samplers", 0, r"1 \(texture\)", "0 (texture)"),
    ("gl-marble", "nir_to_tgsi_lower_tex", 0, r"\)txl ", ")txb "),
    ("gl-chalk", "st_nir_lower_wpos_ytransform", 0, r"= fmul %\d+, (%\d+\.xx+)", r"= fmul \1, \1"),
]


@pytest.mark.parametrize(("log", "title", "which", "pattern", "replacement"), ROWS)
def test_a_drivers_step_is_cleared_and_a_mistake_in_it_is_not(log, title, which, pattern, replacement):
    step = [step for step in steps(log) if step.title == title][which]
    (right,), (wrong,) = (verdicts_of([each]).values() for each in (step, with_change(step, pattern, replacement)))
    assert right.status in ("proved", "equal")
    assert wrong.status == "differs"


@pytest.mark.parametrize("log", ["turnip-marble", "v3dv-marble"])
def test_a_binning_variant_branches_from_an_earlier_dump(log):
    first = next(step for step in steps(log) if step.variant > 1)
    assert any(step.before.number == first.before.number and step.variant == 1 for step in steps(log))


def test_a_pass_that_dumps_half_built_shaders_is_not_accused():
    inside = [step for step in steps("radv-marble") if step.enclosing and "ngg" in step.enclosing[0]]
    assert "differs" not in {verdict.status for verdict in verdicts_of(inside[:3]).values()}
