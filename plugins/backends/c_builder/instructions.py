"""Instructions as C++ statements.

Where a function of nir_builder.h would add a `mov`, drop a conversion or fill in a default, a helper of the template
builds the instruction as it is printed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import Dominance
from nirkit.core.ir.instr import IDENTITY, Instr
from nirkit.core.ir.instructions import Alu, Call, Const, Deref, Jump, Phi
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.types import type_named
from nirkit.core.ir.value_types import ValueTypes
from nirkit.core.ir.variable import Variable
from nirkit.core.numbers import as_float, channel_letters, pattern_of
from nirkit.core.ops.intrinsic import IndexValue
from nirkit.core.values.alu_flags import read_float_flags
from nirkit.plugins.backends.c_builder import spelling
from nirkit.plugins.backends.c_builder.declarations import Types, texture_shape
from nirkit.plugins.backends.c_builder.spelling import Untranslatable, identifier, joined, look_up, mark
from nirkit.plugins.backends.naming import local_names, shortest_float

_WRAPS = {"nsw": "no_signed_wrap", "nuw": "no_unsigned_wrap"}
_TEX_RENAMED = {"tex (pre-dispatchable)": "tex_prefetch", "ref_sampler_handle": "sampler_2_handle"}
_TEX_SWITCHES = {
    "implicit lod": "is_gather_implicit_lod",
    "texture non-uniform": "texture_non_uniform",
    "sampler non-uniform": "sampler_non_uniform",
    "sparse": "is_sparse",
    "skip_helpers": "skip_helpers",
}
_TEX_NUMBERS = {"texture": "texture_index", "sampler": "sampler_index", "gather_component": "component"}
_COORDINATES = {
    "GLSL_SAMPLER_DIM_1D": 1,
    "GLSL_SAMPLER_DIM_BUF": 1,
    "GLSL_SAMPLER_DIM_3D": 3,
    "GLSL_SAMPLER_DIM_CUBE": 3,
}
_ZERO_INDICES = (0, "none", "NONE", "false", "invalid", "unknown", "()", "fp-fast-math")
_RECENT_CONSTANTS = 8  # how far back to look for the constant behind an array index


class Instructions:
    def __init__(self, function: Function, declarations: Mapping[Variable | Function, str], types: Types) -> None:
        self.names = local_names(function)
        self._function, self._declarations, self._types = function, declarations, types
        self._value_types = ValueTypes(function)
        self._index_values = dict(self._constants_behind_indices())
        self._indexing = set(self._index_values.values())

    def _constants_behind_indices(self) -> Iterator[tuple[Deref, Instr]]:
        """A dump prints a constant index as a number. Using its constant again adds no instruction."""
        dominance = self._function.analysis(Dominance)
        seen: dict[tuple[int, tuple[int, ...]], list[Instr]] = {}
        for instr in self._function.instructions():
            if isinstance(instr, Const):
                seen.setdefault((instr.bits, instr.values), []).append(instr)
            elif isinstance(instr, Deref) and instr.literal is not None:
                equal = seen.get((instr.bits, (pattern_of(instr.literal, instr.bits),)), [])[-_RECENT_CONSTANTS:]
                yield from [(instr, constant) for constant in equal if dominance.dominates(constant, instr)][-1:]

    def value(self, value: Instr) -> str:
        """The `nir_def *` of a value."""
        return f"&{self.names[value]}->def" if self._keeps_instruction(value) else self.names[value]

    def _keeps_instruction(self, value: Instr) -> bool:
        """Whether its name stands for the instruction, and not for its result."""
        return isinstance(value, Deref | Phi | Tex) or (isinstance(value, IntrinsicCall) and not _is_plain(value))

    def _values(self, instr: Instr) -> str:
        return ", ".join(self.value(use.value) for use in instr.sources)

    def _define(self, instr: Instr, type: str, call: str, settings: list[str] | None = None) -> list[str]:
        """In `settings`, a leading `->` stands for the new variable."""
        name = self.names.get(instr, "")
        if not (instr.uses or settings or instr in self._indexing):
            return [f"{call};"]
        return [f"{type} *{name} = {call};", *(name + line if line[:2] == "->" else line for line in settings or ())]

    def statements(self, instr: Instr) -> list[str]:
        match instr:
            case Alu():
                return self._alu(instr)
            case Const():
                return self._constant(instr)
            case IntrinsicCall():
                return self._intrinsic(instr)
            case Deref():
                return self._deref(instr)
            case Tex():
                return self._tex(instr)
            case Call():
                return self._call(instr)
            case Jump():
                return [f"nir_jump(b, nir_jump_{instr.opcode});"]
            case Phi():
                return [f"nir_phi_instr *{self.names[instr]} = create_phi(b, {instr.components}, {instr.bits});"]
        return self._define(instr, "nir_def", f"build_undef(b, {instr.components}, {instr.bits})")

    def _constant(self, constant: Const) -> list[str]:
        bits, values = constant.bits, constant.values
        if len(values) > 1:
            call = f"build_imm(b, {bits}, {{{', '.join(map(hex, values))}}})"
        elif bits == 1:
            call = f"nir_imm_bool(b, {'true' if values[0] else 'false'})"
        elif bits == 32 and values[0] < 1 << 16:
            call = f"nir_imm_int(b, {values[0]})"
        else:
            call = f"nir_imm_intN_t(b, {values[0]:#x}, {bits})"
        (line,) = self._define(constant, "nir_def", call)
        if bits > 8 and "float" in self._value_types.of(constant):
            line += " // " + ", ".join(shortest_float(value, bits) or str(as_float(value, bits)) for value in values)
        return [line]

    def _alu(self, alu: Alu) -> list[str]:
        op, sources = alu.op, []
        for use in alu.sources:
            letters = "".join(channel_letters(use.value.components)[channel] for channel in use.channels)
            whole = use.channels == IDENTITY[use.value.components]
            sources.append((self.value(use.value), "" if whole else letters))
        elided = re.match(r"[fiub]2[fiub]\d", op.name) and alu.sources[0].value.bits == alu.bits
        sized = op.output.bits or any(not type.bits for type in op.inputs)
        if op.known and sized and not (elided or "replicated" in op.name or any(swizzle for _, swizzle in sources)):
            call = f"{identifier(op.name, 'nir_')}(b, {self._values(alu)})"
        else:
            listed = ", ".join(f'{{{value}, "{swizzle}"}}' for value, swizzle in sources)
            call = f"build_alu(b, {identifier(op.name, 'nir_op_')}, {alu.components}, {alu.bits}, {{{listed}}})"
        flags, instr = sorted(alu.flags), f"nir_def_as_alu({self.names[alu]})"
        settings = [f"{instr}->{_WRAPS[flag]} = true;" for flag in flags if flag in _WRAPS]
        if controls := [spelling.FLOAT_CONTROLS[flag] for flag in flags if flag in spelling.FLOAT_CONTROLS]:
            settings.append(f"{instr}->fp_math_ctrl = {' | '.join(controls)};")
        unknown = [mark("a flag", flag) for flag in flags if flag not in (*_WRAPS, *spelling.FLOAT_CONTROLS)]
        return [*unknown, *_foreign(alu), *self._define(alu, "nir_def", call, settings)]

    def _intrinsic(self, instr: IntrinsicCall) -> list[str]:
        if _is_plain(instr):
            deref = self.names[instr.sources[0].value]
            if instr.components:
                return self._define(instr, "nir_def", f"nir_load_deref(b, {deref})")
            return [f"nir_store_deref(b, {deref}, {self.value(instr.sources[1].value)}, {instr.write_mask:#x});"]
        size = f", {instr.components}, {instr.bits}" if instr.components else ""
        call = f"build_intrinsic(b, {identifier(instr.opcode, 'nir_intrinsic_')}, {{{self._values(instr)}}}{size})"
        name, declared = self.names.get(instr, "instr"), [index.name for index in instr.op.indices]
        settings = []
        for index, value in _named_indices(instr).items():
            try:
                settings += self._index(name, index, value, declared) if value not in _ZERO_INDICES else []
            except Untranslatable:
                settings.append(mark("an index", index if value is True else f"{index}={value}"))
        if instr.components:
            return [*_foreign(instr), *self._define(instr, "nir_intrinsic_instr", call, settings)]
        return [*_foreign(instr), f"instr = {call};" if settings else f"{call};", *settings]

    def _index(self, instr: str, index: str, value: IndexValue, declared: list[str]) -> list[str]:
        text = str(value)
        if value is True or (declared and index not in declared):
            raise Untranslatable(index)
        setter = identifier(index, "nir_intrinsic_set_")
        if index in ("io_semantics", "io_xfb"):
            fields = _io_semantics(text) if index == "io_semantics" else _io_xfb(text)
            assignments = [f"   io.{field} = {number};" for field, number in fields]
            return ["{", f"   nir_{index} io = {{}};", *assignments, f"   {setter}({instr}, io);", "}"]
        if index.endswith("cmat_desc"):
            written = f"{self._types.of(type_named(text))}->cmat_desc"
        elif index == "fp_math_ctrl":
            written = joined(spelling.FLOAT_CONTROLS, sorted(read_float_flags(text)), "nir_fp_math_control")
        elif index in spelling.ENUM_INDICES:
            type, write = spelling.ENUM_INDICES[index]
            written = f"({type}){value}" if isinstance(value, int) else write(value)
        elif isinstance(value, int):
            written = hex(value) if index == "write_mask" else text
        else:
            raise Untranslatable(text)
        return [f"{setter}({instr}, {written});"]

    def _deref(self, deref: Deref) -> list[str]:
        types, parent = self._types, deref.parent
        modes = joined(spelling.MODES, deref.modes, "nir_variable_mode")
        settings = ["->arr.in_bounds = true;"] * deref.in_bounds
        if deref.variable:
            call = f"nir_build_deref_var(b, {self._declarations[deref.variable]})"
            if deref.shape != "32" or self._function.shader.stage == "MESA_SHADER_KERNEL":
                settings += [f"->def.num_components = {deref.components};", f"->def.bit_size = {deref.bits};"]
        elif deref.kind == "cast" or parent is None:
            stride, multiple, offset = deref.cast
            given = f"b, {self._values(deref)}, {modes}, {types.of(deref.type)}, {stride}"
            call = f"nir_build_deref_cast({given})"
            call = f"nir_build_deref_cast_with_alignment({given}, {multiple}, {offset})" if multiple else call
        elif deref.kind == "struct":
            members = list(types.members(parent.type))
            if deref.member not in members:
                raise Untranslatable(deref.member)
            call = f"nir_build_deref_struct(b, {self.names[parent]}, {members.index(deref.member)})"
        elif deref.kind == "wildcard":
            call = f"nir_build_deref_array_wildcard(b, {self.names[parent]})"
        else:
            index = deref.index or self._index_values.get(deref)
            given = self.value(index) if index else f"nir_imm_intN_t(b, {deref.literal}, {deref.bits})"
            call = f"nir_build_deref_{deref.kind}(b, {self.names[parent]}, {given})"
        inherited = (deref.variable.mode,) if deref.variable else parent.modes if parent else ()
        if deref.kind != "cast" and deref.modes != inherited:
            settings.append(f"->modes = {modes};")
        return self._define(deref, "nir_deref_instr", call, settings)

    def _tex(self, tex: Tex) -> list[str]:
        values = {kind: use.value for kind, use in zip(tex.kinds, tex.sources)}
        sources = ", ".join(
            f"{{{identifier(_TEX_RENAMED.get(kind, kind), 'nir_tex_src_')}, {self.value(use.value)}}}"
            for kind, use in zip(tex.kinds, tex.sources)
        )
        opcode = identifier(_TEX_RENAMED.get(tex.opcode, tex.opcode), "nir_texop_")
        result = f"{identifier(tex.result_type, 'nir_type_')}, {tex.components}, {tex.bits}"
        settings = [line for attribute in tex.attributes for line in _tex_attribute(attribute)]
        texture, coord = values.get("texture_deref"), values.get("coord")
        shape = texture_shape(texture.type) if isinstance(texture, Deref) else None
        dimension = next((spelling.DIMENSIONS[word] for word in tex.attributes if word in spelling.DIMENSIONS), None)
        if dimension := dimension or (shape and shape[0]):
            settings.append(f"->sampler_dim = {dimension};")
        else:
            settings.append(mark("the dump does not give sampler_dim"))
        # Neither of the next two is printed, but the sources give them away.
        if shape[1] if shape else coord and dimension and coord.components > _COORDINATES.get(dimension, 2):
            settings.append("->is_array = true;")
        if "comparator" in values:
            settings.append("->is_shadow = true;")
            one_result = tex.components - ("sparse" in tex.attributes) == 1
            settings += ["->is_new_style_shadow = true;"] * (one_result or tex.opcode == "tg4")
        return self._define(tex, "nir_tex_instr", f"build_tex(b, {opcode}, {result}, {{{sources}}})", settings)

    def _call(self, call: Call) -> list[str]:
        callee = self._declarations[call.callee] if call.callee else "NULL"
        given = ", ".join(self.value(use.value) for use in call.arguments)
        if call.opcode == "call":
            address = f", {self.value(call.sources[-1].value)}" if call.indirect else ""
            return [f"build_call(b, {callee}, {{{given}}}{address});"]
        name = call.opcode.removeprefix("cmat_call_").replace("per_element", "per_element_op")
        return [
            mark("the dump does not give this call's const_index"),
            f"build_cmat_call(b, {identifier(name, 'nir_cmat_call_op_')}, {callee}, {{{given}}});",
        ]


def _foreign(instr: Alu | IntrinsicCall) -> list[str]:
    older = isinstance(instr, IntrinsicCall) and len(instr.sources) != len(instr.op.sources)
    return [mark("Mesa 26.2 has no such operation")] * (instr.op.retired or older or not instr.op.known)


def _is_plain(instr: IntrinsicCall) -> bool:
    """Whether nir_load_deref or nir_store_deref builds this."""
    if instr.opcode not in ("load_deref", "store_deref") or instr.indices.get("access", "none") != "none":
        return False
    deref = instr.sources[0].value
    return isinstance(deref, Deref) and (instr.bits, instr.components) in (
        (0, 0),
        (deref.type.bits, deref.type.components),
    )


def _named_indices(instr: IntrinsicCall) -> dict[str, IndexValue]:
    """Some values are printed without a name, and are read as switches. These get their names back."""
    declared = [index.name for index in instr.op.indices]
    matrices = [name for name in declared if name.endswith("cmat_desc") and name not in instr.indices]
    named: dict[str, IndexValue] = {}
    for key, value in instr.indices.items():
        if value is True and key.startswith("coopmat<") and matrices:
            named[matrices.pop(0)] = key
        elif value is True and "fp_math_ctrl" in declared and (read_float_flags(key) or key in _ZERO_INDICES):
            named["fp_math_ctrl"] = f"{named['fp_math_ctrl']}, {key}" if "fp_math_ctrl" in named else key
        else:
            named[key] = value
    return named | ({"write_mask": instr.write_mask} if "write_mask" in declared else {})


def _io_semantics(text: str) -> Iterator[tuple[str, object]]:
    for word in re.findall(r"\w+\([^)]*\)|\S+", text):
        key, _, value = word.partition("=")
        if word.startswith("gs_streams("):
            yield "gs_streams", sum(int(stream) << 2 * n for n, stream in enumerate(re.findall(r"=(\d)", word)))
        elif key in ("location", "slots"):
            yield key.replace("slots", "num_slots"), spelling.location(value)
        else:
            yield look_up(spelling.IO_FLAGS, word), 1


def _io_xfb(text: str) -> Iterator[tuple[str, object]]:
    for first, last, buffer, offset in re.findall(r"components?=(\d)(?:\.\.(\d))? buffer=(\d) offset=(\d+)", text):
        yield f"out[{first}].num_components", int(last or first) - int(first) + 1
        yield f"out[{first}].buffer", buffer
        yield f"out[{first}].offset", int(offset) // 4


def _tex_attribute(attribute: str) -> Iterator[str]:
    numbered = re.fullmatch(r"(\d+) \((\w+)\)", attribute)
    if attribute in _TEX_SWITCHES:
        yield f"->{_TEX_SWITCHES[attribute]} = true;"
    elif numbered and numbered[2] in _TEX_NUMBERS:
        yield f"->{_TEX_NUMBERS[numbered[2]]} = {int(numbered[1])};"
    elif attribute.endswith("(offsets)"):
        for position, offset in enumerate(re.findall(r"-?\d+", attribute)[:8]):
            yield f"->tg4_offsets[{position // 2}][{position % 2}] = {int(offset)};"
    elif flags := re.fullmatch(r"backend_flags=(0x[0-9A-Fa-f]+)", attribute):
        yield f"->backend_flags = {flags[1]};"
    elif attribute not in spelling.DIMENSIONS:
        yield mark("a texture attribute", attribute)
