"""Instructions as C++ statements.

Where a function of nir_builder.h would add a `mov`, drop a conversion or fill in a default, a helper of helpers.h
builds the instruction as it is printed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from nirkit import (
    Alu,
    AluFlag,
    Call,
    Const,
    Deref,
    Dominance,
    Function,
    Instr,
    IntrinsicCall,
    Jump,
    Phi,
    Stage,
    Tex,
    ValueTypes,
    Variable,
    as_float,
    channel_letters,
    pattern_of,
)
from nirkit.core.values.alu_flags import ORIGIN
from nirkit.plugins.backends.c_builder import spelling
from nirkit.plugins.backends.c_builder.indices import index_statements
from nirkit.plugins.backends.c_builder.releases import Release
from nirkit.plugins.backends.c_builder.spelling import Untranslatable, identifier, joined, mark
from nirkit.plugins.backends.c_builder.types import Types
from nirkit.plugins.backends.naming import local_names, shortest_float

_WRAPS: dict[str, str] = {flag: flag.name.lower() for flag in (AluFlag.NO_SIGNED_WRAP, AluFlag.NO_UNSIGNED_WRAP)}
_TEX_RENAMED = {"tex (pre-dispatchable)": "tex_prefetch", "ref_sampler_handle": "sampler_2_handle"}
_RECENT_CONSTANTS = 8  # how far back to look for the constant behind an array index


class Instructions:
    def __init__(
        self, function: Function, declarations: Mapping[Variable | Function, str], types: Types, release: Release
    ) -> None:
        self._release = release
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
        opcode = self._release.renamed.get(op.name, op.name)
        for use in alu.sources:
            letters = "".join(channel_letters(use.value.components)[channel] for channel in use.channels)
            whole = use.channels == tuple(range(use.value.components))
            sources.append((self.value(use.value), "" if whole else letters))
        elided = re.match(r"[fiub]2[fiub]\d", op.name) and alu.sources[0].value.bits == alu.bits
        sized = op.output.bits or any(not type.bits for type in op.inputs)
        if op.known and sized and not (elided or "replicated" in op.name or any(swizzle for _, swizzle in sources)):
            call = f"{identifier(opcode, 'nir_')}(b, {self._values(alu)})"
        else:
            listed = ", ".join(f'{{{value}, "{swizzle}"}}' for value, swizzle in sources)
            call = f"build_alu(b, {identifier(opcode, 'nir_op_')}, {alu.components}, {alu.bits}, {{{listed}}})"
        foreign = [flag for flag in alu.flags if flag not in _WRAPS and flag not in spelling.FLOAT_CONTROLS]
        unknown = [mark("a flag", flag) for flag in sorted(foreign) if not flag.startswith(ORIGIN)]
        return [*unknown, *self._foreign(alu), *self._define(alu, "nir_def", call, list(self._alu_flags(alu)))]

    def _alu_flags(self, alu: Alu) -> Iterator[str]:
        flags, name = sorted(alu.flags), self.names[alu]
        instr = f"nir_def_as_alu({name})" if self._release.is_newest else f"nir_instr_as_alu({name}->parent_instr)"
        yield from (f"{instr}->{_WRAPS[flag]} = true;" for flag in flags if flag in _WRAPS)
        controls = [flag for flag in flags if flag in spelling.FLOAT_CONTROLS]
        if self._release.is_newest:
            member, names = "fp_math_ctrl", [spelling.FLOAT_CONTROLS[flag] for flag in controls]
        else:
            member, names = "fp_fast_math", list(filter(None, map(spelling.OLDER_FLOAT_CONTROLS.get, controls)))
            if len(names) < len(controls):
                yield f"{instr}->exact = true;"
        if names:
            yield f"{instr}->{member} = {' | '.join(names)};"

    def _foreign(self, instr: Alu | IntrinsicCall) -> list[str]:
        is_older = isinstance(instr, IntrinsicCall) and len(instr.sources) != len(instr.op.sources)
        is_gone = self._release.is_newest and (instr.op.retired or is_older)
        if is_gone or not instr.op.known:
            return [mark(f"Mesa {self._release.name} has no such operation")]
        return []

    def _intrinsic(self, instr: IntrinsicCall) -> list[str]:
        if _is_plain(instr):
            deref = self.names[instr.sources[0].value]
            if instr.components:
                return self._define(instr, "nir_def", f"nir_load_deref(b, {deref})")
            return [f"nir_store_deref(b, {deref}, {self.value(instr.sources[1].value)}, {instr.write_mask:#x});"]
        size = f", {instr.components}, {instr.bits}" if instr.components else ""
        call = f"build_intrinsic(b, {identifier(instr.opcode, 'nir_intrinsic_')}, {{{self._values(instr)}}}{size})"
        settings = list(index_statements(instr, self.names.get(instr, "instr"), self._types, self._release))
        if instr.components:
            return [*self._foreign(instr), *self._define(instr, "nir_intrinsic_instr", call, settings)]
        return [*self._foreign(instr), f"instr = {call};" if settings else f"{call};", *settings]

    def _deref(self, deref: Deref) -> list[str]:
        types, parent = self._types, deref.parent
        modes = joined(spelling.MODES, deref.modes, "nir_variable_mode")
        settings = ["->arr.in_bounds = true;"] if deref.in_bounds else []
        if deref.variable:
            call = f"nir_build_deref_var(b, {self._declarations[deref.variable]})"
            if deref.shape != "32" or self._function.shader.stage == Stage.KERNEL:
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
        sources = ", ".join(
            f"{{{identifier(_TEX_RENAMED.get(kind, kind), 'nir_tex_src_')}, {self.value(use.value)}}}"
            for kind, use in zip(tex.kinds, tex.sources)
        )
        opcode = identifier(_TEX_RENAMED.get(tex.opcode, tex.opcode), "nir_texop_")
        result = f"{identifier(tex.result_type, 'nir_type_')}, {tex.components}, {tex.bits}"
        settings = list(_tex_settings(tex, self._release))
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


def _is_plain(instr: IntrinsicCall) -> bool:
    """Whether nir_load_deref or nir_store_deref builds this."""
    if instr.opcode not in ("load_deref", "store_deref") or instr.access:
        return False
    deref = instr.sources[0].value
    return isinstance(deref, Deref) and (instr.bits, instr.components) in (
        (0, 0),
        (deref.type.bits, deref.type.components),
    )


def _tex_settings(tex: Tex, release: Release) -> Iterator[str]:
    given = tex.settings
    # Mesa prints neither is_array nor the shadow flags. A comparator may hide in the backend's sources.
    has_one_texel = tex.op.components == "texel" and tex.components - given.sparse == 1
    members = {
        "is_array": tex.is_array,
        "is_shadow": has_one_texel or "comparator" in tex.kinds,
        "is_new_style_shadow": has_one_texel,
        "is_sparse": given.sparse,
        "is_gather_implicit_lod": given.implicit_lod,
        "component": given.gather_component,
        "texture_index": given.texture_index,
        "sampler_index": given.sampler_index,
        "texture_non_uniform": given.texture_non_uniform,
        "sampler_non_uniform": given.sampler_non_uniform,
        "skip_helpers": given.skip_helpers,
        "backend_flags": given.backend_flags,
    }
    yield f"->sampler_dim = {spelling.DIMENSIONS[tex.dim]};" if tex.dim else mark("the dump does not give sampler_dim")
    if tex.is_array is None and tex.op.components in ("texel", "size"):
        yield mark("the dump does not give is_array")
    for member, value in members.items():
        if value:
            setting = f"{member} = {str(value).lower()};"
            yield mark(f"Mesa {release.name} has no {member}") if member in release.lacks else f"->{setting}"
    for texel, offset in enumerate(given.gather_offsets or ()):
        yield from (f"->tg4_offsets[{texel}][{axis}] = {step};" for axis, step in enumerate(offset))
    yield from (mark("a texture attribute", item) for item in given.unknown)
