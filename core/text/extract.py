"""Finding the shaders in a text: a dump, a log, a post or a program.

Nothing here knows one source from another. A shader starts at the first line that only NIR has, and whatever stands
before that on the line is a prefix, which is blanked on the lines that follow. It ends where, outside all braces,
the lines stop looking like NIR. This only draws the borders; it is the parser that judges each line.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from nirkit.core.limits import current_limits
from nirkit.core.readers import Dialect
from nirkit.core.source import SourceText

_HEADER = r"shader: +(?:MESA_SHADER_\w+|[a-z]+$)(?=\s*(?:$|//|[\w-]+: ))"
_DECLARATION = r"decl_(?:var|function) |impl \S[^{]*\{\s*(?://.*)?$|(?:con |div )?block b0:"
_INSTRUCTION = (
    r"(?:(?:con|div) +)?(?:\d[\dx]* +)?%\w[^\s=]* *= *[a-z@(%]"
    r"|@\w+ *(?:\(|$)|call \S+ +%|(?:con |div )?block \w+:|(?:if +%\S*|loop) *(?:\{|//|/\*)"
)
_OTHER_LINE = (
    r"decl\w*_|impl\b|struct .*\{|\w+( [^\s()]+)? \{$|\}|(\S+ +){0,2}%\w+ *=|[%@]\w"
    r"|(break|continue|return|halt|abort);?$|(call|goto|cmat_call\w*) \S+($| +%)"
)
_HEADER_START = re.compile(_HEADER)
_DECLARES = re.compile(r"decl_|impl \S+ \{")  # all that a plain dump has outside braces
_FIELD = re.compile(r"[A-Za-z]([\w -]*|[\w.\[\]]*):( |$)|Unhandled stage|spec\[\d+\] = ")
_LIKE_CODE = re.compile(r"[a-z][\w-]*: \S|.*[;{}]$|\w+ = |\S+ +\(?%\w|%\w|decl\w*_")
_FUNCTION = re.compile(r"(?:impl|decl_(?!var )\w+) +(\S+)")
_TITLE = re.compile(r"[A-Za-z]\w*_\w+")
_COMMENT = ("//", "/*")
_FENCE = ("```", "~~~")

_COLOUR = re.compile(r"\x1b(?:\[[\d;:?]*[A-Za-z]|\(B)")
_ODD_SPACE = re.compile("[\xa0\u2002-\u200b\u202f\ufeff]")  # what web pages and joined files leave behind
_COMPLAINT = re.compile(r"(?:^|\s)error: (.*\([^()]+:\d+\))\s*$")
_ELISION = re.compile(r"(?<!\S)(?:\.\.\.|\[\.\.\.\]|<\.\.\.>)(?=\s*$)")
_END_OF_STRING = re.compile(r'\)\w*"[\s),;]*$')
_AFTER_LAST_BRACE = re.compile(r"""\s*\}(?= *(?:[)"'`]|</|\*/))""")  # the end of whatever quotes the shader

_LONGEST_GAP = 8  # lines of other text after which a shader is over, whatever follows
_MOST_EXCERPTS = 1000


class _Landmarks:
    """The lines by which NIR is known, in today's syntax and in some dialects. A plain dump needs few of them."""

    def __init__(self, dialects: tuple[Dialect, ...]) -> None:
        self._declaration = "|".join(filter(None, (_DECLARATION, *(dialect.declaration for dialect in dialects))))
        self._instruction = "|".join(filter(None, (_INSTRUCTION, *(dialect.instruction for dialect in dialects))))
        self._other_line = "|".join(filter(None, (_OTHER_LINE, *(dialect.other_line for dialect in dialects))))

    @cached_property
    def sure_start(self) -> re.Pattern[str]:
        return re.compile(f"{_HEADER}|{self._declaration}")

    @cached_property
    def any_start(self) -> re.Pattern[str]:
        return re.compile(rf"{_HEADER}|(?<![\w%@])(?:{self._declaration}|{self._instruction})")

    @cached_property
    def like_nir(self) -> re.Pattern[str]:
        """Lines that are NIR, or were meant to be."""
        return re.compile(f"{self._instruction}|{self._other_line}")

    @cached_property
    def after_function(self) -> re.Pattern[str]:
        """Fewer lines count there, since a backend's listing has blocks and braces too."""
        return re.compile(rf"{self._instruction}|decl\w*_|impl \S+($|.*\{{)|\}}( *else *\{{)?$")


_landmarks = cache(_Landmarks)


def find_shaders(lines: Iterable[str], file: str, dialects: tuple[Dialect, ...] = ()) -> Iterator[SourceText]:
    """One shader at a time. A text with no shader gives one source with no lines.

    Loose instructions amid other text count only if there is nothing better, since beside a whole shader they are
    quotations from it, or the IR of another compiler.
    """
    marks = _landmarks(dialects)
    numbered = enumerate(lines, 1)
    recent: deque[str] = deque(maxlen=200)  # since the last shader
    excerpts: list[SourceText] = []
    found_whole = False
    item = next(numbered, None)
    while item:
        number, line = item[0], _plain(item[1])
        start: int | None = 0
        if not _HEADER_START.match(line):
            wants_excerpts = not found_whole and len(excerpts) < _MOST_EXCERPTS
            start = _start(line, marks.any_start if wants_excerpts else marks.sure_start)
        if start is None:
            recent.append(line)
            item = next(numbered, None)
            continue
        shader = _Collector(number, line, start, list(recent), marks)
        item = shader.collect(numbered)
        recent.clear()
        recent += shader.cut_tail(before_header=bool(item and _HEADER_START.search(_plain(item[1]))))
        if shader.is_whole:
            found_whole, excerpts = True, []
            yield shader.source(file, dialects)
        else:
            excerpts.append(shader.source(file, dialects))
    if not found_whole:
        yield from excerpts or [SourceText(file, [])]


def _plain(line: str) -> str:
    """A line without its ending and colour codes. Those that lead become spaces, so that columns hold."""
    line = line.rstrip("\r\n")
    if "\x1b" in line:
        text = _COLOUR.sub("", line)
        lead = re.match(rf"(?:\s|{_COLOUR.pattern})*", line)
        line = " " * (lead.end() if lead else 0) + text.lstrip()
    return line if line.isascii() else _ODD_SPACE.sub(" ", line)


def _start(line: str, pattern: re.Pattern[str]) -> int | None:
    """The column at which a shader starts, if one does."""
    found = pattern.search(line, 0, 2000)
    if found is None:
        return None
    before = line[: found.start()].strip()
    after_word = before[-1:].isalpha() and not re.search(r"\d:\d\d", before)  # a logger's prefix has the time
    in_sentence = after_word or (before.endswith(("`", "@", "_")) and not before.endswith(_FENCE))
    if before.startswith("//") or (in_sentence and "MESA_SHADER_" not in found[0]):
        return None
    return found.start()


def _prefix_pattern(prefix: str) -> re.Pattern[str] | None:
    """What a prefix looks like on other lines, where its times, counters and padding may differ."""
    tokens = re.findall(r"\w+|\S", prefix)
    parts = [r"\w+\b" if re.search(r"\d|^[a-f]{2,}$", token) else re.escape(token) for token in tokens]
    return re.compile(r"\s*" + r"\s*".join(parts)) if parts else None


def _is_remark(text: str) -> bool:
    return not text or text.startswith(_COMMENT)


class _Collector:
    """Gathers the lines of one shader."""

    def __init__(self, number: int, line: str, start: int, before: list[str], marks: _Landmarks) -> None:
        self.marks = marks
        self.prefix = _prefix_pattern(line[:start])
        self.prefix_width = start
        self._in_backticks = line[:start].count("`") == 1
        self.prefix_repeats = False
        self.first_line = number
        self.lines: list[str] = []
        self.complaints: list[tuple[int, str]] = []
        self.skipped: list[tuple[int, str]] = []
        self.depth = 0
        self.gap: int | None = None  # where the other text at the end of `lines` begins
        self.functions: set[str] = set()  # those with an `impl`
        self.has_declarations = self.has_loose_code = False
        self._by_hand = self._after_function = self._is_closed = False

        text = line[start:]
        self.has_header = has_header = bool(_HEADER_START.match(text))
        code = [other.strip() for other in before if not _is_remark(other.strip())]
        # Nothing but NIR from the top: this is a file of its own, and not a log.
        self.opens_file = len(before) == number - 1 and not self.prefix
        self.opens_file &= not code or (not has_header and all(map(_LIKE_CODE.match, code)))
        self._starts_surely = has_header or bool(self.marks.sure_start.match(text))
        self.label = self._label(before)
        self.titles = tuple(title for line in before if _TITLE.fullmatch(title := self._unprefixed(line)))
        if self.opens_file and code:
            self.first_line, self.lines, self.label = 1, before, ""
        elif not has_header and (stage := re.search(r"MESA_SHADER_[A-Z_]+(?=\s*\n.*: )", "\n".join(before[-50:]))):
            self.complaints.append((number, f"the header above is skipped: expected a line 'shader: {stage[0]}'"))
        self._take(" " * start + text if self.prefix else line)

    @property
    def is_whole(self) -> bool:
        """Whether this is more than a few instructions or declarations, which may be a quotation."""
        has_code = bool(self.functions) or self.has_loose_code
        return self.opens_file or self.has_header or (self._starts_surely and has_code)

    def _unprefixed(self, line: str) -> str:
        prefix = self.prefix and self.prefix.match(line)
        return line[prefix.end() if prefix else 0 :].strip().removeprefix("//").strip()

    def _label(self, before: list[str]) -> str:
        for text in map(self._unprefixed, reversed(before)):
            if re.search(r"[^\W\d]{2}", text) and not text.startswith(_FENCE) and not re.match(r"\d+ errors?:", text):
                return text
        return ""

    def collect(self, numbered: Iterator[tuple[int, str]]) -> tuple[int, str] | None:
        """Take lines up to the shader's end. Returns the first one that is not taken."""
        lines, room = self.lines, current_limits().lines
        for number, line in numbered:
            if len(lines) > room:  # enough for the reader to refuse it
                if _HEADER_START.search(line):
                    return number, line
            elif self.depth > 0 and not (
                self.prefix
                or "{" in line
                or "}" in line
                or "r: " in line
                or "..." in line
                or "\x1b" in line
                or not line.isascii()
            ):  # nearly every line; `r: ` ends both `shader: ` and `error: `
                lines.append(line.rstrip("\r\n"))
            elif not self._offer(_plain(line)):
                return number, line
        return None

    def _offer(self, line: str) -> bool:
        """Take a line, unless the shader is over."""
        if self._is_closed or ("shader: " in line and _start(line, _HEADER_START) is not None):
            return False
        if self.prefix and len(self.lines) == 1 and not self.prefix.match(line):
            self.prefix = self._second_prefix(line) or self.prefix
        if self.prefix:
            if found := self.prefix.match(line):
                self.prefix_repeats |= len(self.lines) == 1
                line = " " * found.end() + line[found.end() :]
            elif self.prefix_repeats and not self.marks.like_nir.match(line.strip()):
                if self.depth <= 0 and _start(line, self.marks.sure_start) is not None:
                    return False
                if line.strip() and (self.depth > 0 or not self.functions):  # another writer, or a wrapped line
                    self.skipped.append((self.first_line + len(self.lines), line.strip()))
                    line = ""
        text = line.strip()
        if self.depth > 0 or self._by_hand or (self.gap is None and _is_remark(text)):
            pass
        elif not self._looks_like_nir(text):
            self.gap = len(self.lines) if self.gap is None else self.gap
            is_over = len(self.lines) - self.gap >= _LONGEST_GAP or _start(line, self.marks.sure_start) is not None
            if is_over and not self._is_by_hand():
                return False
        elif self.gap is not None:
            if not (self._resumes(text, self.lines[self.gap :]) or self._is_by_hand()):
                return False
            self.gap = None
        self._take(line)
        return True

    def _looks_like_nir(self, text: str) -> bool:
        if (self._in_header and _FIELD.match(text)) or _DECLARES.match(text):
            return True
        pattern = self.marks.after_function if self._after_function else self.marks.like_nir
        return bool(pattern.match(text))

    def _second_prefix(self, line: str) -> re.Pattern[str] | None:
        """The first line's prefix may be its own, as `/*` is before lines that start with `*`."""
        if _FIELD.match(line.strip()) or self.marks.like_nir.match(line.strip()):
            return None
        is_field = self.has_header and _FIELD.match(line[self.prefix_width :])
        return _prefix_pattern(line[: self.prefix_width if is_field else _start(line, self.marks.any_start) or 0])

    @property
    def _in_header(self) -> bool:
        return not (self.has_declarations or self.has_loose_code)

    def _is_by_hand(self) -> bool:
        """A file that someone wrote as NIR has no other text in it: whatever looks like that is a mistake."""
        if self.opens_file and not self._by_hand and not any("preds:" in line for line in self.lines):
            self._by_hand, self.gap = True, None
        return self._by_hand

    def _resumes(self, text: str, gap: list[str]) -> bool:
        """Whether NIR after other text is more of this shader, so that the text between is a fault in it."""
        if any(line.lstrip().startswith(_FENCE) for line in gap):
            return False
        if self.functions:
            function = _FUNCTION.match(text)
            return bool(function and function[1] not in self.functions)
        return not self.has_loose_code or (all(map(str.strip, gap)) and not self.marks.sure_start.match(text))

    def _take(self, line: str) -> None:
        if "error: " in line and (complaint := _COMPLAINT.search(line)) and not line.lstrip().startswith("//"):
            line = line[: complaint.start()]
            culprit = next((back for back, text in enumerate([line, *self.lines[:-9:-1]]) if text.strip()), 0)
            message = f"Mesa's validator reported: {complaint[1]}"
            self.complaints.append((self.first_line + len(self.lines) - culprit, message))
        if self.depth == 1 and not self.opens_file and (brace := _AFTER_LAST_BRACE.match(line)):
            line, self._is_closed = brace[0], True
        elif '"' in line and self.depth <= 1 and self.gap is None:
            line = _END_OF_STRING.sub("", line)
        if self._in_backticks and "`" in line:
            line = line[: line.index("`")]
        if "..." in line and "//" not in line and not self.opens_file and _ELISION.search(line):
            message = "this quotation leaves something out, so what remains may not be valid"
            self.complaints.append((self.first_line + len(self.lines), message))
            line = _ELISION.sub("", line)
        self.lines.append(line)
        text = line.strip()
        if self.gap is not None or _is_remark(text):
            return
        if self.depth <= 0:
            if text.startswith("impl") and (function := _FUNCTION.match(text)):
                self.functions.add(function[1])
            if text.startswith(("decl", "impl", "struct")):
                self.has_declarations = True
            elif _FIELD.match(text) and not text.startswith(("block", "con block", "div block")):
                return
            else:
                self.has_loose_code = True
        opens = text.endswith("{") or ("{" in text and text.partition("//")[0].rstrip().endswith("{"))
        self.depth = max(self.depth + opens - text.startswith("}"), 0)
        self._after_function = bool(self.functions) and self.depth == 0 and text.startswith("}")

    def cut_tail(self, *, before_header: bool) -> list[str]:
        """Drop the other text at the end, and return the last lines, which may hold the next shader's label."""
        lines = self.lines
        end = len(lines) if self.gap is None else self.gap
        if (self.gap is not None or self.depth > 0) and self._is_by_hand():
            end = len(lines)
        if self._by_hand:
            last = lines[-1].strip()
            end -= before_header and not _is_remark(last) and not self.marks.like_nir.match(last)
        elif self.depth > 0 and len(lines) <= current_limits().lines:  # it was cut off, which is the fault to report
            while end > 1 and not self.marks.like_nir.match(lines[end - 1].strip()):
                end -= 1
        remarks = end
        while remarks > max(end - 3, 1) and (not (text := lines[remarks - 1].strip()) or text.startswith("//")):
            remarks -= 1
        tail = lines[remarks:]
        del lines[end:]
        return tail

    def source(self, file: str, dialects: tuple[Dialect, ...]) -> SourceText:
        dialect = next((dialect for dialect in dialects if dialect.claims(self.lines)), None)
        last = next((at for at in reversed(range(len(self.lines))) if self.lines[at].strip()), 0)
        skipped = [
            (line, f"this line lacks the prefix of those around it, and is skipped: {text[:80]!r}")
            for line, text in self.skipped
            if line < self.first_line + last
        ]
        complaints = (*self.complaints, *skipped)
        return SourceText(file, self.lines, self.first_line, self.label, dialect, complaints, titles=self.titles)
