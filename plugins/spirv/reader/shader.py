"""From one entry point of a module to a shader."""

from __future__ import annotations

import graphlib
from collections.abc import Iterator
from functools import lru_cache

from nirkit import Draft, Function, Mode, NirError, Operations, Shader, SourceText, Span
from nirkit.plugins.spirv.reader import calls, memory
from nirkit.plugins.spirv.reader.binary import Instruction, Refusal, place_of
from nirkit.plugins.spirv.reader.constants import declare_constant
from nirkit.plugins.spirv.reader.control import BodyBuilder
from nirkit.plugins.spirv.reader.header import read_header
from nirkit.plugins.spirv.reader.instructions import translate
from nirkit.plugins.spirv.reader.invariance import seal
from nirkit.plugins.spirv.reader.module import EntryPoint, Module
from nirkit.plugins.spirv.reader.translator import Context, Translator
from nirkit.plugins.spirv.reader.types import declare_type
from nirkit.plugins.spirv.reader.values import HeapPointer, Pointer

_module_in = lru_cache(maxsize=1)(Module)  # its entry points are read one after another


def _error(source: SourceText, cause: str, offset: int) -> NirError:
    return NirError(source.diagnostic(cause, Span(offset, 0, 0)))


def _module(source: SourceText) -> Module:
    try:
        return _module_in(source.data)
    except Refusal as refusal:
        raise _error(source, str(refusal), refusal.offset) from None


def place_in(source: SourceText, offset: int) -> str:
    """A word's offset and its instruction, and where that stands in the source if the module tells."""
    try:
        position = _module_in(source.data).lines.positions.get(offset)
    except Refusal:
        position = None
    place = place_of(source.data, offset)
    return f"{place}, from {position}" if position else place


def entry_points(source: SourceText) -> Iterator[SourceText]:
    module, wanted = _module(source), source.choices.entry_point
    names = [entry.name for entry in module.entry_points]
    if wanted is not None and wanted not in names:
        raise NirError(source.diagnostic(f"there is no entry point {wanted!r}; the module has {names}", None))
    known = sorted({found["SpecId"][0] for found in module.decorations.values() if "SpecId" in found})
    if stray := [number for number, _ in source.choices.specialize if number not in known]:
        message = f"there is no specialization constant {stray[0]}; the module has {known or 'none'}"
        raise NirError(source.diagnostic(message, None))
    for part, entry in enumerate(module.entry_points):
        if wanted in (None, entry.name):
            stage = entry.stage.removeprefix("MESA_SHADER_").lower()
            label = "".join(letter if letter.isprintable() else "_" for letter in entry.name)
            yield source._replace(part=part, label=label, stage=stage, first_line=entry.offset)


def read_entry_point(source: SourceText, operations: Operations) -> Draft:
    module = _module(source)
    entry = module.entry_points[source.part]
    context = Context(module, Shader(entry.stage, operations))
    context.chosen, context.fixes_defaults = dict(source.choices.specialize), source.choices.specialize_defaults
    try:
        _build(context, entry)
    except Refusal as refusal:
        raise _error(source, str(refusal), refusal.offset or context.offset) from None
    except (ValueError, LookupError) as error:  # the builder's word for operands that do not fit
        raise _error(source, f"the operands do not fit: {error}", context.offset) from error
    message = "debugPrintfEXT is left out, as by a driver without the validation layers"
    warnings = [source.diagnostic(message, Span(first.offset, 0, 0), "warning") for first in module.prints[:1]]
    return Draft(context.shader, warnings, stops_at_first_error=True)


def _build(context: Context, entry: EntryPoint) -> None:
    module, shader = context.module, context.shader
    outside = Translator(context, Function(shader, ""))
    for instruction in module.declarations:
        outside.start(instruction)
        if instruction.name.startswith("OpType"):
            declare_type(outside, instruction)
        elif instruction.name not in ("OpVariable", "OpUntypedVariableKHR"):
            declare_constant(outside, instruction)
        else:
            _global_variable(outside, instruction)
    read_header(outside, entry)

    context.offset = entry.offset
    main = calls.function_for(outside, entry.function)
    if main.parameters:
        raise Refusal("an entry point can have no parameters and no result")
    main.attributes = ("entrypoint",)
    if entry.function not in module.names and entry.name.isidentifier():
        main.name = entry.name
    if main.name != entry.name:
        if not entry.name.isprintable() or entry.name != entry.name.strip() or not entry.name:
            raise Refusal(f"the name {entry.name!r} is not supported")
        shader.set_field("entry_point", entry.name)
    while context.unbuilt:
        _build_function(context, context.unbuilt.pop())
    _refuse_recursion(shader)
    _declare_variables(context, entry)
    seal(shader, context.precise)


def _global_variable(t: Translator, instruction: Instruction) -> None:
    """The entry points of a module share its built-ins, and one that means nothing in this stage may go unused."""
    try:
        translate(t, instruction)
    except Refusal as refusal:
        if len(t.context.module.entry_points) == 1:
            raise
        t.context.unusable[instruction.result] = Refusal(str(refusal), instruction.offset)


def _build_function(context: Context, id: int) -> None:
    code = context.module.functions[id]
    result_type = context.types[code.head.type]
    t = Translator(context, context.functions[id], None if result_type.kind == "void" else result_type)
    calls.take_parameters(t, code)
    if t.b.function is context.shader.functions[0]:  # the entry point
        for pointer, value in context.open_initializers:
            t.start(code.head)
            memory.store(t, pointer, value)
    BodyBuilder(t, code.blocks).build()


def _refuse_recursion(shader: Shader) -> None:
    if len(shader.functions) > 1 or shader.functions[0].callees():
        try:
            graphlib.TopologicalSorter({function: function.callees() for function in shader.functions}).prepare()
        except graphlib.CycleError as cycle:
            function = cycle.args[1][0]
            raise Refusal(f"the function {function.name} calls itself", function.line) from None


def _declare_variables(context: Context, entry: EntryPoint) -> None:
    """Declare the variables that the shader uses, and those that belong to its interface even if it does not."""
    shader, interface = context.shader, set(entry.interface)
    is_alone = len(context.module.entry_points) == 1
    declared = {id: value.variable for id, (value, *_) in context.definitions.items() if isinstance(value, Pointer)}
    declared |= {id: value.heap for id, (value, *_) in context.definitions.items() if isinstance(value, HeapPointer)}
    used = context.used
    for id, variable in declared.items():
        counter = context.module.decorations_of(id).get("CounterBuffer")
        if counter and (variable in used or id in interface):
            interface.add(counter[0])
    for id, variable in declared.items():
        if variable is None:
            continue
        is_resource = variable.descriptor_set is not None or variable.mode == Mode.PUSH_CONST
        if variable in used or id in interface or (is_alone and is_resource):
            shader.variables.append(variable)
    blocks = [v for v in shader.variables if v.mode == Mode.SHARED and v.type.innermost.is_block and v in used]
    if len(blocks) > 1:
        raise Refusal("several blocks of workgroup memory that overlap are not supported", blocks[1].line)
