"""Following instructions from dump to dump, in the log's own lines."""

import random
from pathlib import Path

import pytest
from mutate import mutate

import nirkit
from nirkit.core.text.log_changes import LogTracker
from nirkit.core.text.reader import read_text
from nirkit.plugins.host import load_plugins

SAMPLE = (Path(__file__).parents[2] / "support/calls_and_loops.nir").read_text()
CLASSIC = (Path(__file__).parents[2] / "plugins/classic/samples/calls-struct-params.21.2.txt").read_text()
INPUTS = "%a = @load_subgroup_id\n%b = @load_subgroup_size\n"


def read(text):
    catalog = load_plugins().catalog
    return next(read_text(text, "log", catalog.operations, readers=catalog.readers)).shader


def changes_between(before, after):
    return LogTracker(read(before)).follow(read(after))


def renumbered(text):
    return str(nirkit.parse(text))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("%r = fsub %a, %b\n@use (%r)", "%n = fneg %b\n%r = fadd %a, %n\n@use (%r)"),
        (
            "%r = fsub %a, %b\n%s = fadd %r, %b\n@use (%s)",
            "%n = fneg %b\n%r = fadd %a, %n\n%s = fadd %r, %b\n@use (%s)",
        ),
    ],
)
def test_a_value_lives_on_as_what_its_users_read(before, after):
    changes = changes_between(renumbered(INPUTS + before), renumbered(INPUTS + after))
    [subtraction] = [change for change in changes if "fsub" in (change.before or "")]
    assert "%3 = fadd %0, %2" in subtraction.after
    assert [change.after.split()[3] for change in changes if change.kind == "made"] == ["fneg"]


def test_numbers_that_hold_tell_equal_instructions_apart():
    before = INPUTS + "%7 = iadd %a, %b\n%9 = iadd %a, %b\n@use (%9)"
    changes = changes_between(before, INPUTS + "%9 = iadd %a, %a\n@use (%9)\n%7 = iadd %b, %b")
    before = {change.number: change.before.split()[0] for change in changes if change.before}
    after = {change.number: change.after.split()[0] for change in changes if change.after}
    assert before == after


def test_renumbering_is_no_change_and_the_lines_are_the_log_s():
    before, after = nirkit.emit(nirkit.parse(SAMPLE), "nir{keep-names}"), "a title\n" + renumbered(SAMPLE)
    changes = changes_between(before, after)
    assert {change.kind for change in changes} == {"kept"}
    assert [change.before for change in changes] == before.splitlines()
    assert [(change.line, change.after) for change in changes] == list(enumerate(after.splitlines(), 1))[1:]


def test_each_call_gets_its_own_copies():
    changes = changes_between(renumbered(SAMPLE), str(nirkit.optimize(nirkit.parse(SAMPLE), "inline")))
    [store] = [change for change in changes if "@store_ssbo" in (change.before or "")]
    copies = [change.number for change in changes if change.origin == store.number and change.kind == "copied"]
    calls = [change for change in changes if "call " in (change.before or "")]
    assert [call.heirs[-1] for call in calls] == copies
    assert not [change for change in changes if change.kind == "made" and change.number]


@pytest.mark.parametrize("text", [SAMPLE, CLASSIC], ids=["today", "classic"])
def test_a_damaged_dump_is_followed_line_for_line(text):
    rng = random.Random(1)
    tracker = LogTracker(read(text))
    for _ in range(40):
        shader = read(mutate(text, rng))
        if shader.source.lines:
            changes = tracker.follow(shader)
            assert [change.after for change in changes if change.after is not None] == shader.source.lines
