"""Following the commonest edits in place, so that their cost does not grow with the shader.

The diagnostics must be those of a fresh reading. Wherever that is in doubt, a patch declines and the shader is read
again. These edits are sure:

- Blank lines and comments come or go, which only moves what follows.
- In a shader with no other error, one instruction changes but keeps its name and size. Its users were checked
  against nothing else, so any new fault is on its own line.
- In such a shader, an instruction that nothing uses comes, goes or changes in any way.
"""

from __future__ import annotations

import re
from dataclasses import replace

from nirkit.core.analysis.faults import Reporter
from nirkit.core.analysis.signatures import Signatures
from nirkit.core.diagnostics import Diagnostic, Span, errors_in
from nirkit.core.ir.cursor import Cursor
from nirkit.core.ir.graph import Dominance
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Const, Jump, Phi, Unreadable
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.source import SourceText
from nirkit.core.text import syntax
from nirkit.core.text.body_assembler import BodyAssembler
from nirkit.core.text.context import Context
from nirkit.core.text.parser import parse_line
from nirkit.lsp.listing import Listing
from nirkit.lsp.sizes import is_suspect, misstates_constant
from nirkit.lsp.text import differing

# Other lines depend on more than the size of these.
_FAR_REACHING = ("decl_reg", "load_param")
_QUOTING_LINES = ("brace", "member-type", "namesakes")  # the codes of faults whose message has a line number in it
_STRUCTURE = re.compile(r"[{}]|\b(if|loop|block|impl|decl_\w+)\b")  # the reader makes something of these in any line


def move(listing: Listing, source: SourceText, start: int, distance: int) -> bool:
    """Take a text in which the lines from `start` on have moved. False if the shader must be read again."""
    if source.complaints != listing.source.complaints:
        return False
    if distance and (source.complaints or any(found.code in _QUOTING_LINES for found in listing.faults)):
        return False
    listing.shader.source = source
    if not distance:
        return True

    def moved(line: int) -> int:
        return line + distance if line >= start else line

    def moved_span(span: Span) -> Span:
        return span._replace(line=moved(span.line))

    items = listing.items
    for line, on_line in items.items():
        if line >= start:
            for item in on_line:
                item.line += distance
    listing.items = {line + distance if line >= start else line: on_line for line, on_line in items.items()}
    for function in listing.bodies:
        function.body_lines = (moved(function.body_lines[0]), moved(function.body_lines[1]))
    listing.faults = [
        replace(
            found,
            span=found.span and moved_span(found.span),
            notes=tuple(note._replace(span=moved_span(note.span)) for note in found.notes),
        )
        for found in listing.faults
    ]
    listing.patched_line = moved(listing.patched_line)
    return True


def patch(listing: Listing, source: SourceText) -> bool:
    """Take an edited text. After False, only the listing's `source` and `parsed` are of any more use."""
    old = listing.source
    if not listing.parsed or source.first_line != old.first_line or source.complaints or old.complaints:
        return False
    start, old_end, new_end = differing(old.lines, source.lines)
    # The first and last lines stand in for places that the text lacks, such as a missing brace.
    if start == 0 or old_end == len(old.lines):
        return False
    parsed = [parse_line(line) for line in source.lines[start:new_end]]
    first = old.first_line + start
    gone, come = (_statements(lines, first) for lines in (listing.parsed[start:old_end], parsed))
    if len(gone) > 1 or len(come) > 1:
        return False
    rest, distance = old.first_line + old_end, new_end - old_end
    if not (gone or come):
        done = move(listing, source, rest, distance)
    else:
        line, written = next(iter(gone), 0), next(iter(come.items()), None)
        place = _is_patchable(listing, line, first) and (_place_of(listing, line) if gone else _gap_at(listing, first))
        done = isinstance(place, Cursor) and _exchange(listing, source, place, line, written, (rest, distance))
    if done:
        listing.parsed[start:old_end] = parsed
    else:
        listing.shader.source = old
    return done


def _statements(lines: list[syntax.Line], first: int) -> dict[int, syntax.Line]:
    return {number: line for number, line in enumerate(lines, first) if not isinstance(line[0], syntax.Blank)}


def _is_patchable(listing: Listing, line: int, near: int) -> bool:
    """`line` is that of the old statement, if there is one. Faults there must be a patch's own."""
    others = [found for found in listing.faults if not (found.span and found.span.line == line)]
    if errors_in(others) or not (line == listing.patched_line or len(others) == len(listing.faults)):
        return False
    function = listing.function_at(near)
    # What an excerpt lacks is judged as a whole.
    return bool(function and isinstance(listing.statement(function.body_lines[0]), syntax.Impl))


def _place_of(listing: Listing, line: int) -> Cursor | None:
    """Where the statement of a line stands in the IR, if it is one that a patch can take out."""
    old, is_patched = listing.instruction(line), line == listing.patched_line
    if old is None:
        return _gap_at(listing, line) if is_patched else None
    is_plain = isinstance(old, Alu | Const | IntrinsicCall) or (is_patched and isinstance(old, Unreadable))
    return Cursor.after(old) if is_plain and not old.debug and old.opcode not in _FAR_REACHING else None


def _gap_at(listing: Listing, line: int) -> Cursor | None:
    """Where an instruction would go that is written at a line, if a neighbouring instruction makes that plain."""

    def nearest(numbers: range) -> Instr | syntax.Statement | None:
        skipped = (syntax.Blank, syntax.Malformed)
        found = next((at for at in numbers if not isinstance(listing.statement(at), skipped)), 0)
        return listing.instruction(found) or listing.statement(found)

    lines = listing.line_numbers
    above, below = nearest(range(line - 1, lines.start - 1, -1)), nearest(range(line, lines.stop))
    if isinstance(above, Jump | syntax.Position) or isinstance(below, Phi):
        return None
    if isinstance(below, Instr):
        return Cursor.before(below)
    return Cursor.after(above) if isinstance(above, Instr) and not isinstance(above.next, Phi) else None


def _exchange(
    listing: Listing,
    source: SourceText,
    place: Cursor,
    old_line: int,
    written: tuple[int, syntax.Line] | None,
    shift: tuple[int, int],
) -> bool:
    """Take out the statement of `old_line`, if that is not 0, and put in the one that is `written`, if any."""
    old, function = listing.instruction(old_line), place.block.function
    values, is_used = listing.values[function], bool(old and old.uses)
    if is_used and not (written and _definition(source.line(written[0])) == _definition(listing.source.line(old_line))):
        return False
    if old and not written and old.block.first is old.block.last:
        return False  # the label of an empty block can mean the function's end
    listing.faults = [found for found in listing.faults if not (found.span and found.span.line == old_line)]
    listing.items.pop(old_line, None)
    if old and old.name:
        del values[old.name]
    if not move(listing, source, *shift):
        return False
    listing.patched_line = written[0] if written else 0
    outcome = _assemble(listing, place, *written, old if is_used else None) if written else (None, [])
    # An unknown name is reported once, at its first mention.
    if outcome is None or {found.message for found in outcome[1]} & {found.message for found in listing.faults}:
        return False
    new, faults = outcome
    listing.faults += faults
    if new:
        listing.items[new.line] = [new]
        if new.name:
            values[new.name] = new
        if old:
            for use in list(old.uses):
                use.set(new)
    if old:
        old.remove()
    return True


def _definition(text: str) -> str:
    """The text of a line up to the `=` after its result, if it has one."""
    head, equals, _ = text.partition(" = ")
    return head.strip() if equals and "@" not in head else ""


def _assemble(
    listing: Listing, place: Cursor, line: int, parsed: syntax.Line, model: Instr | None
) -> tuple[Instr | None, list[Diagnostic]] | None:
    """Make a line's instruction, and check it. It must have the name and size of `model`, whose users it gets."""
    (statement, names), source, function = parsed, listing.source, place.block.function
    values = listing.values[function]
    if isinstance(statement, syntax.Malformed):
        return _stand_in(listing, place, line, statement, model)
    if not isinstance(statement, syntax.Alu | syntax.Const | syntax.Intrinsic):
        return None
    own, read = (names[0], names[1:]) if statement.result else (None, names)
    operands = [values[name] for name in read if name in values]
    if own in values or own in read or any(value.line >= line for value in operands):
        return None
    context = Context(source)
    body = BodyAssembler(context, function)
    body.values, body.line = dict(values), line
    body.handlers[type(statement)](statement, names)
    new = function.body.last.last
    assert new is not None
    new.block.unlink(new)
    place.block.insert(new, place.next)
    body.finish()

    dominance = function.analysis(Dominance)
    if new.opcode in _FAR_REACHING or (model and (new.name, new.shape) != (model.name, model.shape)):
        return None
    if not all(dominance.dominates(value.block, new.block) for value in operands):
        return None
    report = Reporter(listing.shader, ())
    Signatures(listing.shader, report).check(new)
    faults = context.diagnostics or report.diagnostics
    return None if errors_in(faults) and is_suspect(new, source) else (new, faults)


def _stand_in(
    listing: Listing, place: Cursor, line: int, statement: syntax.Malformed, model: Instr | None
) -> tuple[Instr | None, list[Diagnostic]] | None:
    """For a line that cannot be read. Only one whose value has users needs an instruction."""
    source = listing.source
    text, values = source.line(line), listing.values[place.block.function]
    defined = source.value_name.search(text)
    if _STRUCTURE.search(text) or misstates_constant(text):
        return None
    if defined and defined[1] in values and values[defined[1]].line > line:
        return None  # that one would be defined twice
    stand_in = None
    if model:
        stand_in = place.block.insert(Unreadable(model.bits, model.components), place.next)
        stand_in.name, stand_in.line = model.name, line
    span = Span(line, statement.start, statement.end)
    return stand_in, [source.diagnostic(statement.message, span, replacement=statement.replacement)]
