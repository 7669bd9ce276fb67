"""Following the commonest edits in place, so that their cost does not grow with the shader.

The diagnostics must be those of a fresh reading. Wherever that is in doubt, a patch declines and the shader is read
again. Two kinds of edit are sure:

- Blank lines and comments come or go, which only moves what follows.
- In a shader with no other error, one instruction changes but keeps its name and size. Its users were checked
  against nothing else, so any new fault is on its own line.
"""

from __future__ import annotations

from dataclasses import replace

from nirkit.core.analysis.faults import Reporter
from nirkit.core.analysis.signatures import Signatures
from nirkit.core.diagnostics import Diagnostic, Span, errors_in
from nirkit.core.ir.graph import Dominance
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Const, Unreadable
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.source import SourceText
from nirkit.core.text import syntax
from nirkit.core.text.assembler import Assembler
from nirkit.core.text.body_assembler import BodyAssembler
from nirkit.core.text.parser import parse_line
from nirkit.lsp.listing import Listing, items_of
from nirkit.lsp.text import differing

# Other lines depend on more than the size of these.
_FAR_REACHING = ("decl_reg", "load_param")


def move(listing: Listing, source: SourceText, start: int, distance: int) -> bool:
    """Take a text in which the lines from `start` on have moved. False if the shader must be read again."""
    if source.complaints != listing.source.complaints:
        return False
    if distance and (source.complaints or any("line " in found.message for found in listing.diagnostics)):
        return False
    listing.shader.source = source
    if not distance:
        return True

    def moved(line: int) -> int:
        return line + distance if line >= start else line

    def moved_span(span: Span) -> Span:
        return span._replace(line=moved(span.line))

    for item in items_of(listing.shader):
        if item.line >= start:
            item.line += distance
    for function in listing.bodies:
        function.body_lines = (moved(function.body_lines[0]), moved(function.body_lines[1]))
    listing.diagnostics = [
        replace(
            found,
            span=found.span and moved_span(found.span),
            notes=tuple(note._replace(span=moved_span(note.span)) for note in found.notes),
        )
        for found in listing.diagnostics
    ]
    listing.patched_line = moved(listing.patched_line)
    vars(listing).pop("items", None)
    return True


def patch(listing: Listing, source: SourceText) -> bool:
    """Take an edited text. After False, only the listing's `source` and `parsed` are of any more use."""
    old = listing.source
    if not listing.parsed or source.first_line != old.first_line or source.complaints or old.complaints:
        return False
    start, old_end, new_end = differing(old.lines, source.lines)
    parsed = [parse_line(line) for line in source.lines[start:new_end]]
    if all(isinstance(statement, syntax.Blank) for statement, _ in (*listing.parsed[start:old_end], *parsed)):
        # The first and last lines stand in for places that the text lacks, such as a missing brace.
        is_inside = start > 0 and old_end < len(old.lines)
        done = is_inside and move(listing, source, old.first_line + old_end, new_end - old_end)
    else:
        done = old_end == new_end == start + 1 and _rewrite(listing, source, old.first_line + start, parsed[0])
    if done:
        listing.parsed[start:old_end] = parsed
    return done


def _rewrite(listing: Listing, source: SourceText, line: int, parsed: syntax.Line) -> bool:
    others = [found for found in listing.diagnostics if not (found.span and found.span.line == line)]
    old = listing.instruction(line)
    is_patched = line == listing.patched_line
    if errors_in(others) or not (is_patched or len(others) == len(listing.diagnostics)):
        return False
    if old is None or old.debug or old.opcode in _FAR_REACHING:
        return False
    if not isinstance(listing.statement(old.function.body_lines[0]), syntax.Impl):
        return False  # what an excerpt lacks is judged as a whole
    if not (isinstance(old, Alu | Const | IntrinsicCall) or (is_patched and isinstance(old, Unreadable))):
        return False
    if _definition(source.line(line)) != _definition(listing.source.line(line)):
        return False

    previous, listing.shader.source = listing.source, source
    new, faults = _assemble(listing, old, parsed)
    # An unknown name is reported once, at its first mention.
    if new is None or {found.message for found in faults} & {found.message for found in others}:
        listing.shader.source = previous
        return False
    for use in list(old.uses):
        use.set(new)
    old.remove()
    listing.items[line] = [new]
    if new.name:
        listing.values[new.function][new.name] = new
    listing.diagnostics = sorted(others + faults, key=lambda found: found.span or (0,))
    listing.patched_line = line
    return True


def _definition(text: str) -> str:
    """What a line says up to the `=` after its result, if it has one."""
    head, equals, _ = text.partition(" = ")
    return head.strip() if equals and "@" not in head else ""


def _assemble(listing: Listing, old: Instr, parsed: syntax.Line) -> tuple[Instr | None, list[Diagnostic]]:
    """Put the line's new instruction beside the old one, and check it."""
    (statement, names), source, function = parsed, listing.source, old.function
    if isinstance(statement, syntax.Malformed):
        if not old.name or "{" in source.line(old.line):
            return None, []
        stand_in = old.block.insert(Unreadable(old.bits, old.components), old)
        stand_in.name, stand_in.line = old.name, old.line
        return stand_in, [source.diagnostic(statement.message, Span(old.line, statement.start, statement.end))]

    values = listing.values[function]
    operands = [values[name] for name in names[bool(old.name) :] if name in values]
    if not isinstance(statement, syntax.Alu | syntax.Const | syntax.Intrinsic):
        return None, []
    if bool(statement.result) != bool(old.name) or any(value.line >= old.line for value in operands):
        return None, []
    assembler = Assembler(source, listing.shader.operations)
    body = BodyAssembler(assembler, function)
    body.values, body.line = {name: value for name, value in values.items() if value is not old}, old.line
    body.handlers[type(statement)](statement, names)
    new = function.body.last.last
    assert new is not None
    new.block.unlink(new)
    old.block.insert(new, old)
    body.finish()

    dominance = function.analysis(Dominance)
    is_alike = (new.name, new.shape) == (old.name, old.shape) and new.opcode not in _FAR_REACHING
    if not (is_alike and all(dominance.dominates(value.block, new.block) for value in operands)):
        return None, []
    report = Reporter(listing.shader, ())
    Signatures(listing.shader, report).check(new)
    return new, assembler.diagnostics or report.diagnostics
