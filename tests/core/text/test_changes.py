import random
from pathlib import Path

import awkward
import pytest
from generate import generate

import nirkit
from nirkit.core.pipeline.following import FollowChanges
from nirkit.core.pipeline.manager import PassManager
from nirkit.core.pipeline.plan import parse_pipeline
from nirkit.core.text import diff
from nirkit.core.text.rows import NameKeeper
from nirkit.plugins.host import load_plugins

SAMPLE = (Path(__file__).parents[2] / "support/calls_and_loops.nir").read_text()


def run(shader, passes, *observers):
    catalog = load_plugins().catalog
    PassManager(parse_pipeline(passes, catalog), catalog, observers).run(shader)


def changes_by(passes, text=SAMPLE):
    shader = nirkit.parse(text)
    tracker = nirkit.ChangeTracker(shader)
    run(shader, passes)
    return [change for change in tracker.update() if change.number]


def was(changes, text):
    [found] = [change for change in changes if text in (change.before or "")]
    return found


def texts(changes, numbers):
    return [" ".join(change.after.split()) for change in changes if change.number in numbers and change.after]


def test_each_printed_line_is_known_for_what_it_is():
    rows = NameKeeper().rows(awkward.everything())
    for row in rows:
        if isinstance(row.subject, nirkit.Instr):
            assert row.subject.opcode in row.text
        elif isinstance(row.subject, nirkit.Block):
            assert ("// succs" if row.part else f"block {row.subject.label}:") in row.text
        elif row.subject:
            assert row.text.endswith(("{", "}"))
    assert len({row.subject for row in rows if isinstance(row.subject, nirkit.Instr)}) > 50


def test_a_shader_keeps_no_lineage_unless_asked():
    shader = nirkit.parse(SAMPLE)
    run(shader, "default,unroll")
    assert shader._lineage is None


def test_inlined_instructions_are_copies_that_replace_their_call():
    changes = changes_by("inline")
    store = was(changes, "@store_ssbo")
    assert store.kind == "left"
    assert [change.kind for change in changes if change.origin == store.number] == ["copied", "copied"]
    first, second = (was(changes, f"call report value {argument}") for argument in ("%sum", "%id"))
    assert (len(first.heirs), len(second.heirs)) == (5, 5)
    assert any("imul %sum" in text for text in texts(changes, first.heirs))
    assert any("imul %id" in text for text in texts(changes, second.heirs))
    assert len(was(changes, "param_idx=0").heirs) == 2


def test_lineage_holds_through_inlining_and_unrolling_at_once():
    changes = changes_by("inline,unroll,dce")
    store = was(changes, "@store_ssbo")
    assert sum(change.origin == store.number for change in changes) == 4


def test_a_rewritten_operand_is_a_change_and_the_bypassed_value_names_its_heir():
    changes = changes_by("copy-prop,dce")
    assert was(changes, "%sum = ").kind == "changed"
    assert texts(changes, was(changes, "%same = ").heirs) == ["32 %square = imul %id, %id"]


def test_a_hoisted_instruction_moves_and_the_loop_does_not():
    shader = nirkit.parse(SAMPLE)
    tracker = nirkit.ChangeTracker(shader)
    run(shader, "licm")
    assert {change.kind for change in tracker.update()} == {"kept", "left", "arrived"}
    assert all(change.number for change in tracker.changes if change.kind != "kept")


def test_what_is_built_at_a_store_replaces_it():
    shader = nirkit.parse(SAMPLE)
    tracker = nirkit.ChangeTracker(shader)
    [store] = shader.functions[0].instructions("store_ssbo")
    nirkit.Builder(before=store).use(store.sources[0].value)
    store.remove()
    changes = tracker.update()
    assert texts(changes, was(changes, "@store_ssbo").heirs) == ["@use (%doubled)"]


@pytest.mark.parametrize("seed", range(5))
def test_every_line_is_accounted_for_at_every_step(seed):
    shader, steps = generate(seed), []
    follower = FollowChanges(shader, lambda step, changes: changes and steps.append(changes))
    lines = [(change.number, change.after) for change in follower.tracker.changes]
    run(shader, "inline,unroll,default", follower)
    assert len(steps) > 3
    for changes in steps:
        assert [(change.number, change.before) for change in changes if change.before is not None] == lines
        lines = [(change.number, change.after) for change in changes if change.after is not None]
        alive = dict(lines)
        assert all(heir in alive for change in changes for heir in change.heirs)
    assert str(nirkit.parse(follower.tracker.text)) == str(shader)


@pytest.mark.parametrize("exact_pairs", [0, 10**9])
def test_repetitive_lines_are_matched_in_order(exact_pairs, monkeypatch):
    monkeypatch.setattr(diff, "_EXACT_PAIRS", exact_pairs)
    rng = random.Random(1)
    old = [rng.choice("ab") for _ in range(10_000)]
    new = [item for item in old if rng.random() < 0.99]
    found = diff.matches(old, new)
    assert [second for _, second in found] == list(range(len(new)))
    assert [old[first] for first in sorted({first for first, _ in found})] == new


def test_a_unified_diff_turns_one_text_into_the_other():
    shader = generate(1)
    tracker = nirkit.ChangeTracker(shader)
    old = tracker.text.split("\n")
    run(shader, "cse,dce")
    patch = diff.unified_diff(tracker.update(), "a", "b").split("\n")[2:-1]
    new = tracker.text.split("\n")
    assert sum(line.startswith("@@") for line in patch) > 1
    for line in patch:
        if line.startswith("@@"):
            old_at, new_at = (int(part[1:].partition(",")[0]) - 1 for part in line.split()[1:3])
            continue
        assert line[1:] == (new[new_at] if line[0] == "+" else old[old_at])
        old_at, new_at = old_at + (line[0] != "+"), new_at + (line[0] != "-")
