"""Judging the steps of a log, as `nir-verify` does."""

from functools import partial

from nirkit.core.text.reader import find_shaders, read_shader
from nirkit.plugins.host import load_plugins
from nirkit.semantics.verify.judge import judge_steps
from nirkit.semantics.verify.steps import trace_steps


def steps_of(log):
    return list(trace_steps(find_shaders(log.splitlines(keepends=True), "test.log", ())))


def verdicts_of(steps):
    """By the number of each step's later dump."""
    catalog = load_plugins().catalog
    read = partial(read_shader, operations=catalog.operations, checks=catalog.checks)
    return {judged.step.after.number: judged.verdict for judged in judge_steps(steps, read)}


def dump_of(title, body, stage="COMPUTE", head=""):
    """The lines of the body and of the head are parted by `;`."""
    text = f"{title}\nshader: MESA_SHADER_{stage}\nname: test;{head};decl_function main () (entrypoint);impl main {{;"
    return f"{text}{body};}};".replace(";;", ";").replace(";", "\n")


def verdict_on(title, before, after, stage="COMPUTE", head=""):
    log = dump_of("nir_opt_cse", before, stage, head) + dump_of(title, after, stage, head)
    return verdicts_of(steps_of(log))[2]
