"""`blanks.py` takes a short cut past the grammar, and so must give exactly what the grammar does."""

import random
import re

import pytest
from commands import ROOT
from mutate import mutate

from nirkit.core.text import parser
from nirkit.core.text.blanks import BLANKS
from nirkit.plugins.classic import parser as classic

FILES = [*(ROOT / "tests").rglob("*.nir"), *(ROOT / "tests").rglob("*.txt"), ROOT / "examples/trace.log"]
LINES = sorted({line for path in FILES for line in path.read_text(encoding="utf-8").split("\n") if len(line) < 200})
SYNTAXES = {"today's": (parser._parser, parser._MENTION), "classic": (classic._parser, classic._VALUE)}
# Words that mean something to the grammar, to put where a name or a number was.
WORDS = """none highp mediump restrict compact null phi call if loop block undefined load_const deref_var con div
    break impl struct float vec4 INTERP_MODE_FLAT _ 0 1 2 5 8 16 17 32 64 007 0x1 0xffffffffffffffffff b1 x xyzwx é ٣
    r0 ssa_1 intrinsic mov txl a.b a[1] [ ] # @ . ~0""".split()  # noqa: SIM905


def shape_of(line, mention):
    return re.sub(r" +%_", " %_", mention.sub("%_", line.strip()), count=1)


def with_another_word(shape, rng):
    word = rng.choice(list(re.finditer(r"\w+", shape)))
    return shape[: word.start()] + rng.choice(WORDS) + shape[word.end() :]


def disagreement(blank, shape, lark):
    """Both statements if they differ, and else nothing. None where the short cut is not taken."""
    found = blank.pattern.fullmatch(shape)
    model = found and parser._parse_with_lark(blank.blanked(found), lark)
    filled = model and blank.fill(model, found)
    if not filled:
        return None
    expected = parser._parse_with_lark(shape, lark)
    return "" if (type(filled), filled) == (type(expected), expected) else f"{shape}\n  {filled}\n  {expected}"


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize("blank", BLANKS, ids=lambda blank: blank.hint.strip())
def test_a_blank_agrees_with_the_grammar(blank, syntax):
    lark, mention = SYNTAXES[syntax]
    rng = random.Random(0)
    real = sorted({shape for line in LINES if blank.pattern.fullmatch(shape := shape_of(line, mention))})
    shapes = set(real)
    for _ in range(800):
        shapes.add(with_another_word(rng.choice(real), rng))
        shapes.add(mutate(rng.choice(real), rng)[:300].strip())
    outcomes = [disagreement(blank, shape, lark) for shape in sorted(shapes) if blank.hint in shape]
    assert "" in outcomes or syntax == "classic"  # which has its own operands
    assert not any(outcomes), "\n".join(filter(None, outcomes))


@pytest.mark.parametrize("rest", ["", " = { 0x00000001 }"])
def test_a_variable_may_be_called_compact(rest):
    statement, _ = parser.parse_line(f"decl_var  INTERP_MODE_NONE none uint compact{rest}")
    assert (statement.name, statement.compact) == ("compact", False)
