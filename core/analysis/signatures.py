"""Checking each instruction against its declaration: sizes, swizzles, deref chains and calls."""

from __future__ import annotations

from nirkit.core.analysis.faults import Reporter, called, counted
from nirkit.core.analysis.textures import check_texture
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Alu, Call, Const, Deref, Unreadable
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.sizes import declared_size
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.value_types import type_written
from nirkit.core.ir.variable import Variable
from nirkit.core.numbers import BIT_SIZES, channel_letters, shape_text
from nirkit.core.ops.alu import AluOp, AluType
from nirkit.core.ops.indices import INDICES
from nirkit.core.ops.intrinsic import VARIABLE, AccessShape
from nirkit.core.ops.operations import Operations
from nirkit.core.registry import all_nearest, did_you_mean, nearest
from nirkit.core.values.words import Word

_KEYWORDS = ("undefined", "phi")  # which look like opcodes
_SOUND_FORMS: set[tuple[object, ...]] = set()
_MOST_FORMS = 1 << 14


def _form_of(instr: Instr) -> tuple[object, ...]:
    """A key under which to remember that an instruction is valid. Empty if its checks also look beyond its sources."""
    form: tuple[object, ...]
    if type(instr) is Alu:
        form = (instr.op, instr.bits, instr.components)
        for use in instr.sources:
            form += (use.value.bits, use.value.components, use.swizzle)
        return form
    if type(instr) is not IntrinsicCall or instr.opcode == "load_param":
        return ()
    form = (instr.op, instr.bits, instr.components, instr._indices)
    for use in instr.sources:
        value = use.value
        if type(value) is Deref:
            form += (value.bits, value.components, value.type.name)
        else:
            form += (value.bits, value.components, value.opcode == "decl_reg" and value.value_key())
    return form


def _nearest_fitting(alu: Alu, operations: Operations) -> list[str]:
    """The opcodes that an unknown one may be a typo of. One that takes these operands wins over a nearer name."""
    types = [type_written(use.value) for use in alu.sources]

    def takes_types(op: AluOp) -> bool:
        pairs = zip(op.inputs, types)
        if any(wanted.components not in (0, len(use.channels)) for wanted, use in zip(op.inputs, alu.sources)):
            return False
        return op.is_move or all(
            type is None or (type == "float") == (wanted.base == "float") for wanted, type in pairs
        )

    by_count = [op for op in operations.alu if len(op.inputs) == len(alu.sources) and not op.retired]
    for candidates in (filter(takes_types, by_count), by_count, operations.alu):
        if found := all_nearest(alu.op.name, [*(op.name for op in candidates), *_KEYWORDS]):
            return found
    return []


def _has_misspelt_type(variable: Variable, deref: Deref) -> bool:
    """An unknown name is read as a struct's, so only a use shows that a built-in type was meant."""
    declared, used = variable.type.innermost, deref.type.innermost
    is_unknown = declared.kind == "struct" and not declared.members
    return bool(variable.line and is_unknown and used.kind != "struct" and nearest(declared.name, [used.name]))


class Signatures:
    def __init__(self, shader: Shader, report: Reporter) -> None:
        self.shader = shader
        self.report = report
        self.error = report.error
        self._members: dict[tuple[object, str], Deref] = {}  # the first deref of each member
        self._globals = set(shader.variables)
        self._locals: set[Variable] = set()
        self._functions = set(shader.functions)

    def enter(self, function: Function) -> None:
        self._locals = set(function.locals)

    def check(self, instr: Instr) -> None:
        """A few forms cover most instructions, so one that has been found sound is not checked again."""
        form = _form_of(instr)
        if form in _SOUND_FORMS:
            return
        objections = self.report.objections
        self._check(instr)
        if form and self.report.objections == objections:
            if len(_SOUND_FORMS) >= _MOST_FORMS:
                _SOUND_FORMS.clear()
            _SOUND_FORMS.add(form)

    def _check(self, instr: Instr) -> None:
        if isinstance(instr, Deref):
            self._deref(instr)
        elif isinstance(instr, Const):
            if instr.bits not in BIT_SIZES or max(instr.values) >> instr.bits or min(instr.values) < 0:
                self.error(f"this constant is not made of {instr.bits}-bit patterns", instr)
        elif isinstance(instr, Alu):
            self.check_alu(instr)
        elif isinstance(instr, IntrinsicCall):
            self._intrinsic(instr)
        elif isinstance(instr, Call):
            self._call(instr)
        elif isinstance(instr, Tex):
            check_texture(instr, self.report)
        elif isinstance(instr, Unreadable):
            self.report.has_doubts = True

    def check_alu(self, alu: Alu) -> bool:
        """Whether it fits its opcode."""
        op = alu.op
        if not op.known:
            if self.report.is_new("opcode", op.name):
                operations = self.shader.operations
                meant = [f"@{op.name}"] if op.name in operations.intrinsics else _nearest_fitting(alu, operations)
                self.report.unknown("opcode", op.name, alu, meant)
            return False
        if len(alu.sources) != len(op.inputs):
            self.error(f"{op.name} takes {counted(len(op.inputs), 'source')}, but this has {len(alu.sources)}", alu)
            return False
        _, output_bits, output_components = op.output
        if op.name == "fquantize2f16" and alu.bits == alu.sources[0].value.bits:
            return True  # it was unsized up to 25.0
        if output_bits not in (0, alu.bits) or output_components not in (0, alu.components):
            expected = shape_text(output_bits or alu.bits, output_components or alu.components)
            self.error(f"the result of {op.name} is {expected}, but this is {alu.shape}", alu)
            return False
        bits = alu.operation_bits if output_bits else alu.bits
        for type, use in zip(op.inputs, alu.sources):
            value, swizzle = use.value, use.swizzle or ()
            if value.bits != (type.bits or bits):
                self._wrong_bits(alu, type, use, bits)
                return False
            if len(swizzle) != (type.components or alu.components) or max(swizzle) >= value.components:
                self._wrong_swizzle(alu, type.components or alu.components, use)
                return False
        if bits < 16 and any(type.base == "float" and not type.bits for type in (op.output, *op.inputs)):
            self.error(f"{op.name} works on floats of 16, 32 or 64 bits, but these have {bits}", alu)
            return False
        return True

    def _wrong_bits(self, alu: Alu, type: AluType, use: Use, bits: int) -> None:
        value = use.value
        reason = "" if type.bits else ", like its other unsized operands" if alu.op.output.bits else ", like its result"
        expected = counted(type.bits or bits, "bit")
        message = f"{alu.opcode} expects {expected} here{reason}, but {called(value)} has {value.bits}"
        self.error(message, use, "bit-size", related=("it is defined here", value))

    def _wrong_swizzle(self, alu: Alu, wanted: int, use: Use) -> None:
        value, swizzle = use.value, use.swizzle or ()
        if swizzle and max(swizzle) >= value.components:
            letter = channel_letters(max(swizzle) + 1)[max(swizzle)]
            self.error(f"{called(value)} has {counted(value.components, 'component')}, so it has no .{letter}", use)
        else:
            example = f"; a swizzle such as .{'x' * wanted} picks them" if value.components <= 4 else ""
            expected = counted(wanted, "component")
            self.error(f"{alu.opcode} expects {expected} here, but this gives {len(swizzle)}{example}", use)

    def _intrinsic(self, instr: IntrinsicCall) -> None:
        op, name = instr.op, f"@{instr.opcode}"
        if not op.known:
            if self.report.is_new("intrinsic", op.name):
                known = self.shader.operations.intrinsics
                form = (len(instr.sources), bool(instr.components))
                fitting = [other.name for other in known if (len(other.sources), bool(other.result)) == form]
                meant = all_nearest(op.name, fitting) or all_nearest(op.name, known.names())
                self.report.unknown("intrinsic", op.name, instr, meant)
            return
        self._indices(instr)
        if bool(instr.components) != bool(op.result):
            self.error(f"{name} {'defines a value, which needs a name' if op.result else 'defines no value'}", instr)
        elif len(instr.sources) in op.older_source_counts:
            pass
        elif len(instr.sources) != len(op.sources):
            listed = f" ({', '.join(source.name for source in op.sources)})" if op.sources else ""
            expected = counted(len(op.sources), "source")
            self.error(f"{name} takes {expected}{listed}, but this has {len(instr.sources)}", instr)
        elif op.older_sizes or self._intrinsic_sizes(instr):
            self._access(instr)

    def _indices(self, instr: IntrinsicCall) -> None:
        indices = instr.typed_indices
        declared = {index.name for index in instr.op.indices}
        # An index that some release has is no typo, even if this intrinsic lacks it in the newest.
        for key, value in indices.items():
            if key not in declared and key not in INDICES and value is not True and self.report.is_new("index", key):
                spellings = [index.prefix.rstrip("= ") or index.name for index in instr.op.indices]
                self.report.unknown("index", key, instr, all_nearest(key, spellings))
        for key, word in indices.unknown_words():
            if not word.isdecimal():  # as older releases print it
                self._unknown_word(f"value of {key}", word, instr)
        for key in indices.unreadable:
            if self.report.is_new(key, str(indices[key])):
                self.report.unknown(f"value of {key}", str(indices[key]), instr, ())

    def _unknown_word(self, kind: str, word: Word, at: Instr) -> None:
        if self.report.is_new(kind, word):
            self.report.unknown(kind, word, at, all_nearest(word, type(word)))

    def _intrinsic_sizes(self, instr: IntrinsicCall) -> bool:
        op, name, moved = instr.op, f"@{instr.opcode}", instr.moved_components
        for declared, use in zip(op.sources, instr.sources):
            wanted = declared.components or moved
            if wanted > 0 and use.value.components != wanted:
                expected, found = counted(wanted, "component"), f"{called(use.value)} has {use.value.components}"
                self.error(f"{name} expects {expected} in its {declared.name}, but {found}", use)
                return False
        if result := op.result:
            wanted = moved if result.components == VARIABLE else result.components
            allowed = (
                result.bits if result.bits_of_source is None else (instr.sources[result.bits_of_source].value.bits,)
            )
            if wanted > 0 and instr.components != wanted:
                self.error(f"{name} gives {counted(wanted, 'component')}, but this has {instr.components}", instr)
                return False
            if allowed and instr.bits not in allowed:
                self.error(f"{name} gives {' or '.join(map(str, allowed))} bits, but this has {instr.bits}", instr)
                return False
        if instr.number("write_mask") >> moved:
            self.error(f"the write mask names more than the {counted(moved, 'component')} stored", instr)
        return True

    def _access(self, instr: IntrinsicCall) -> None:
        """Loads and stores of variables, registers and parameters."""
        op, shape, function = instr.op, instr.op.access_shape, instr.function
        if shape and not self._has_holders(instr, shape):
            return
        if op.name == "load_param" and not 0 <= instr.number("param_idx") < len(function.parameters):
            has = counted(len(function.parameters), "parameter")
            message = f"there is no parameter {instr.number('param_idx')}: {function.name} has {has}"
            self.error(message, instr, related=("it is declared here", function))
        elif size := declared_size(op, [use.value for use in instr.sources], instr.typed_indices, function):
            value = instr.moved
            # Booleans are 32 bits wide in memory, and wherever a driver has lowered them.
            if (size[0] not in (1, value.bits)) or size[1] != value.components:
                message = f"@{op.name} moves a {shape_text(*size)} value here, but {called(value)} is {value.shape}"
                self.error(message, instr.source_for("value") or instr, "bit-size")
        elif shape and shape.addressing == "deref" and (deref := instr.deref):
            source = instr.source_for("from")
            if source and isinstance(source.value, Deref) and not deref.type.matches(source.value.type):
                self.error(f"expected a {deref.type} to copy, but this is a {source.value.type}", source)
            elif shape.kind in ("load", "store") and deref.type.kind in ("array", "matrix"):
                self.error(f"@{op.name} expects a scalar or a vector, but this is a {deref.type}", instr.sources[0])

    def _has_holders(self, instr: IntrinsicCall, shape: AccessShape) -> bool:
        """Whether the sources that should name a variable or a register do."""
        for declared, use in zip(instr.op.sources, instr.sources):
            if declared.role == "register" and use.value.opcode != "decl_reg":
                wanted = "@decl_reg"
            elif declared.role in ("deref", "from") and shape.addressing == "deref" and type(use.value) is not Deref:
                wanted = "deref"
            else:
                continue
            self.error(f"@{instr.opcode} expects a {wanted} here, but {called(use.value)} is a {use.value.opcode}", use)
            return False
        return True

    def _deref(self, deref: Deref) -> None:
        if variable := deref.variable:
            if variable not in self._locals and variable not in self._globals:
                self.error(f"the variable '{variable.name}' is not declared in this function or the shader", deref)
            elif deref.modes == (variable.mode,) and deref.type.matches(variable.type):
                pass
            elif _has_misspelt_type(variable, deref):
                self.report.misspelt_type(variable, deref.type.innermost.name)
            else:
                found = f"{'|'.join(deref.modes)} {deref.type}"
                message = (
                    f"expected ({variable.mode} {variable.type}), as '{variable.name}' is declared, found ({found})"
                )
                self.error(message, deref, related=("it is declared here", variable))
        elif deref.kind != "cast":
            self._deref_step(deref, deref.sources[0])

    def _deref_step(self, deref: Deref, link: Use) -> None:
        parent = deref.parent
        if parent is None:
            message = f"expected a deref, but {called(link.value)} is a {link.value.opcode}; deref_cast makes one"
            self.error(message, link)
            return
        element = parent.type if deref.kind == "ptr_as_array" else parent.type.element
        if deref.bits != parent.bits or deref.components != parent.components:
            self.error(f"expected a {parent.shape} pointer, like {called(parent)}, but this is {deref.shape}", deref)
        elif deref.modes != parent.modes:
            expected, found = "|".join(parent.modes), "|".join(deref.modes)
            self.error(f"expected the mode {expected}, like {called(parent)}, found {found}", deref)
        elif deref.kind == "struct":
            if parent.type.kind not in ("struct", "opaque"):
                self.error(f"expected a struct, but {called(parent)} points at a {parent.type}", link)
            else:
                self._member(deref, parent)
        elif element is None:
            if not parent.type.name.startswith("coopmat"):
                self.error(f"expected an array, matrix or vector, but {called(parent)} points at a {parent.type}", link)
        elif not deref.type.matches(element):
            self.error(f"expected the type {element}, an element of {parent.type}, found {deref.type}", deref)
        elif (index := deref.index) and index.components != 1:
            self.error(
                f"expected one component in the index, but {called(index)} has {index.components}", deref.sources[1]
            )

    def _member(self, deref: Deref, parent: Deref) -> None:
        struct, name = parent.type, deref.member
        if struct.members is not None:
            member = struct.member(name)
            if member is None:
                hint = did_you_mean(nearest(name, [member.name for member in struct.members]))
                self.report.doubt(f"{struct} has no member '{name}'{hint}", deref, "member-type")
            return
        # Older releases give several structs one name, so only the derefs of one variable must agree.
        first = self._members.setdefault((parent.variable or parent, name), deref)
        if first is not deref and deref.type.is_value and not deref.type.matches(first.type):
            message = f"the member '{name}' of {struct} is a {deref.type} here, but a {first.type} at line {first.line}"
            self.report.doubt(message, deref, "member-type")

    def _call(self, call: Call) -> None:
        callee = call.callee
        if callee is None or call.opcode != "call":
            return
        declared = ("it is declared here", callee)
        if callee not in self._functions:
            self.error(f"the function '{callee.name}' is not in this shader", call)
        elif len(call.arguments) != len(callee.parameters):
            message = f"{callee.name} takes {counted(len(callee.parameters), 'argument')}"
            self.error(f"{message}, but this call has {len(call.arguments)}", call, related=declared)
        else:
            for (bits, components, _), use in zip(callee.parameters, call.arguments):
                if (use.value.bits, use.value.components) != (bits, components):
                    message = f"{callee.name} expects a {shape_text(bits, components)} value here"
                    self.error(f"{message}, but {called(use.value)} is {use.value.shape}", use, "bit-size", declared)
