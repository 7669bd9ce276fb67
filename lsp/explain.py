"""Words for operations and constants, as hover, completion and signature help show them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from lsprotocol import types as lsp

from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.tex import Tex
from nirkit.core.numbers import as_float, as_signed, channel_letters, pattern_of
from nirkit.core.ops.alu import AluOp, AluType
from nirkit.core.ops.intrinsic import Index, Intrinsic
from nirkit.core.ops.texture import TEX_SOURCES

# The instructions that are part of the syntax, and so have no declaration.
BUILT_IN = {
    "load_const": "A constant. The first reading gives its bits; any others show the same bits as another type.",
    "undefined": "A value that may be anything.",
    "phi": "Takes the source that belongs to the block from which control came.",
    "deref_var": "A pointer to a variable.",
    "deref_array": "A pointer to an element of an array, a column of a matrix or a component of a vector.",
    "deref_struct": "A pointer to a member of a struct.",
    "deref_cast": "Treats an address or a pointer as a pointer to this type.",
    "deref_ptr_as_array": "A pointer that is a number of strides past another.",
}
# Declarations give each source a name, and a name means the same throughout.
SOURCES = {
    "address": "The address in memory.",
    "ballot": "A mask with a bit for each invocation of the subgroup.",
    "barycentrics": "The weights that say where in the primitive to interpolate.",
    "buffer": "The buffer: its index, or a descriptor.",
    "condition": "A boolean.",
    "coord": "The coordinates of the texel.",
    "delta": "The distance to the other invocation.",
    "deref": "The pointer to what is accessed.",
    "dst": "Where the data goes.",
    "expected": "What memory must hold for the swap to happen.",
    "handle": "The bindless handle of the image.",
    "heap_offset": "The descriptor's place in the heap.",
    "image": "The index of the image.",
    "invocation": "The invocation to read from.",
    "lod": "The mipmap level.",
    "offset": "How far into the buffer, memory or slots the access is.",
    "payload": "The data that is handed to the other shader.",
    "query": "The pointer to the ray query.",
    "register": "The @decl_reg that is accessed.",
    "sample": "The index of the sample.",
    "src": "Where the data comes from.",
    "value": "The data that is written, combined or passed on.",
    "vertex": "The index of the vertex.",
}


def markdown(paragraphs: Iterable[str]) -> lsp.MarkupContent:
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, "\n\n".join(filter(None, paragraphs)))


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def code(text: object) -> str:
    """Text that Markdown shows as it is, whatever it holds."""
    fence = _fence(str(text), 1)
    return f"`{text}`" if fence == "`" else f"{fence} {text} {fence}"


def code_block(text: str) -> str:
    return f"{_fence(text, 3)}nir\n{text}\n{_fence(text, 3)}"


def prose(text: str) -> str:
    """Documentation is plain text, in which `a * b * c` is no emphasis."""
    return re.sub(r"([\\*<\[&~])", r"\\\1", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def index_spelling(index: Index) -> str:
    return index.prefix or f"{index.name}="


def parameters(op: AluOp | Intrinsic) -> list[str]:
    if isinstance(op, AluOp):
        return [f"{letter}: {type}" for letter, type in zip("abcdefghijklmnop", op.inputs)]
    return [source.name for source in op.sources]


def signature(op: AluOp | Intrinsic) -> str:
    sources = ", ".join(parameters(op))
    if isinstance(op, AluOp):
        return f"{op.name}({sources}) -> {op.output}"
    indices = ", ".join(index_spelling(index).rstrip("= ") for index in op.indices)
    return f"@{op.name}" + "".join(f" ({group})" for group in (sources, indices) if group)


def explain_operation(op: AluOp | Intrinsic, instr: Instr | None = None) -> list[str]:
    """The paragraphs that describe an operation, with what `instr` makes of it if that is an instance."""
    retired = "Mesa 26.2 no longer has it." if op.retired else ""
    if isinstance(op, AluOp):
        return [*_opcode(op, instr if isinstance(instr, Alu) and instr.op is op else None), retired]
    return [*_intrinsic(op, instr if isinstance(instr, IntrinsicCall) and instr.op is op else None), retired]


def _opcode(op: AluOp, instr: Alu | None) -> list[str]:
    here = ""
    if instr:
        bits, components = instr.operation_bits, instr.components

        def resolved(type: AluType) -> str:
            count = type.components or components
            return str(AluType(type.base, type.bits or bits, count if count > 1 else 0))

        here = f"Here: `({', '.join(map(resolved, op.inputs))}) -> {resolved(op.output)}`"
    traits = {"commutative": op.commutative, "associative": op.associative, "approximate in hardware": op.approximate}
    listed = ", ".join(trait for trait, holds in traits.items() if holds)
    undefined = f"Undefined: {prose(op.undefined)}" if op.undefined else ""
    return [code_block(signature(op)), prose(op.doc), here, undefined, f"It is {listed}." if listed else ""]


def _intrinsic(op: Intrinsic, instr: IntrinsicCall | None) -> list[str]:
    given = instr.sources if instr and len(instr.sources) == len(op.sources) else []
    sources = []
    for position, source in enumerate(op.sources):
        value = given[position].value if given else None
        here = f" = {code(f'%{value.name}')} ({value.shape})" if value and value.name else ""
        sources.append(f"- **{source.name}**{here}{f': {SOURCES[source.name]}' if source.name in SOURCES else ''}")
    indices = []
    for index in op.indices:
        setting = instr.typed_indices.spelt(index.name) if instr else None
        if index.name == "write_mask" and isinstance(setting, int):
            letters = channel_letters(setting.bit_length())
            setting = "".join(letter for channel, letter in enumerate(letters) if setting >> channel & 1)
        here = "" if setting is None else f" = {code(setting)}"
        indices.append(f"- **{index_spelling(index).rstrip('= ')}**{here}: {prose(index.doc)}")
    if op.can_reorder:
        effect = "It has no side effects, and gives the same result wherever it runs."
    else:
        effect = "It can be removed if unused, but not moved freely." if op.can_eliminate else "It has side effects."
    lists = [f"{title}:\n" + "\n".join(items) for title, items in (("Sources", sources), ("Indices", indices)) if items]
    return [code_block(signature(op)), prose(op.doc), *lists, effect]


def explain_texture(tex: Tex) -> list[str]:
    op = tex.op
    sources = []
    for kind, use in zip(tex.kinds, tex.sources):
        declared = TEX_SOURCES.get(kind)
        given = f"{code(f'%{use.value.name}')} ({use.value.shape}, {tex.source_type(kind)})"
        sources.append(f"- **{prose(kind)}** = {given}{f': {prose(declared.doc)}' if declared else ''}")
    traits = {
        "It needs no sampler.": not op.sampler,
        "It takes derivatives, so its result depends on the neighbouring invocations.": op.derivatives and op.known,
        "It is taken to have side effects.": not op.known,
    }
    listed = "Sources:\n" + "\n".join(sources) if sources else ""
    return [code_block(op.name), prose(op.doc), listed, " ".join(trait for trait, holds in traits.items() if holds)]


def shortest_float(pattern: int, bits: int) -> str:
    """The fewest digits that give these bits back."""
    number = as_float(pattern, bits)
    rounded = (float(f"{number:.{digits}g}") for digits in range(1, 18))
    return repr(next((short for short in rounded if pattern_of(short, bits) == pattern), number))


def constant_table(values: Sequence[int], bits: int) -> str:
    """Each component in every reading."""
    if bits == 1:
        return f"Constant: `{', '.join('true' if value else 'false' for value in values)}`"
    rows = [["", "hex", "signed", "unsigned", "float"], ["-", "-:", "-:", "-:", "-:"]]
    for letter, value in zip(channel_letters(len(values)), values):
        number = shortest_float(value, bits) if bits > 8 else ""
        rows.append([letter, f"0x{value:0{bits // 4}x}", str(as_signed(value, bits)), str(value), number])
    return "\n".join(f"| {' | '.join(row[len(values) == 1 : 4 + (bits > 8)])} |" for row in rows)
