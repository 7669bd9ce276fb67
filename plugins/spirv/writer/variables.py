"""Declaring variables."""

from __future__ import annotations

from nirkit import (
    Access,
    Deref,
    Function,
    IntrinsicCall,
    Mode,
    Stage,
    Variable,
    VariableFlag,
)
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.writer import placement
from nirkit.plugins.spirv.writer.assembly import ADDRESS, Assembly, Op, Unwritable, word
from nirkit.plugins.spirv.writer.capabilities import undeclared_by_input
from nirkit.plugins.spirv.writer.types import Types, storage_class

_STORAGE = vocabulary.inverted(vocabulary.MODES) | {Mode.SYSTEM: "Input"}
_HEAPS = vocabulary.inverted(vocabulary.HEAPS)
_STORAGE |= dict.fromkeys((Mode.IMAGE, *_HEAPS), "UniformConstant")
_PAYLOADS = {"trace_ray": "RayPayloadKHR", "execute_callable": "CallableDataKHR"}
_INTERFACE = (Mode.SHADER_IN, Mode.SHADER_OUT, Mode.SYSTEM)
_DESCRIPTORS = (Mode.UNIFORM, Mode.IMAGE, Mode.UBO, Mode.SSBO)
_BLOCKS = (Mode.UBO, Mode.SSBO, Mode.PUSH_CONST, Mode.CONSTANT)
_WITH_BUFFER_CLASS = {"SPV_KHR_storage_buffer_storage_class", "SPV_KHR_variable_pointers"}
_TAKES_INITIALIZER = ("Function", "Private", "Output", "Workgroup")


class Variables:
    def __init__(self, assembly: Assembly, types: Types, main: Function) -> None:
        self._assembly, self._types, self._shader = assembly, types, main.shader
        self.declared: dict[Variable, Op] = {}
        self.locals: list[Op] = []
        # NIR holds what it hands to another shader in a plain temporary.
        self._payloads: dict[Variable | None, str] = {}
        for call in main.instructions_of(IntrinsicCall):
            payload = call.sources[-1].value if call.opcode in _PAYLOADS else None
            while isinstance(payload, Deref) and payload.parent:
                payload = payload.parent
            if isinstance(payload, Deref) and payload.modes != (Mode.SHADER_CALL_DATA,):
                self._payloads[payload.variable] = _PAYLOADS[call.opcode]

    def storage_of_mode(self, mode: str) -> str:
        has_class = self._assembly.version >= "1.3" or not _WITH_BUFFER_CLASS.isdisjoint(
            self._assembly.envelope.extensions
        )
        if mode == Mode.SSBO and not has_class:
            return "Uniform"
        if mode == Mode.SHADER_CALL_DATA and self._shader.stage == Stage.CALLABLE:
            return "IncomingCallableDataKHR"
        if mode not in _STORAGE:
            raise Unwritable(f"Vulkan has no {mode} memory")
        return _STORAGE[mode]

    def storage_of(self, variable: Variable) -> str:
        return self._payloads.get(variable) or self.storage_of_mode(variable.mode)

    def of(self, variable: Variable, descriptor_set: int | None = None) -> Op:
        """A dump gives a buffer's set only where the buffer is used."""
        if variable not in self.declared and variable.mode in _HEAPS:
            pointer, storage = self._types.untyped_pointer("UniformConstant"), "UniformConstant"
            heap = self.declared[variable] = Op("OpUntypedVariableKHR", pointer, [storage_class(storage)])
            heap.label = variable.name
            heap.decorate("BuiltIn", word("BuiltIn", _HEAPS[variable.mode]))
            self._assembly.declarations.append(heap)
        if variable not in self.declared:
            storage, pointee = self.storage_of(variable), self._type(variable)
            made = Op("OpVariable", self._types.pointer(storage, pointee), [storage_class(storage)])
            made.label = variable.name.partition("#")[0]
            if variable.initial is not None:
                if isinstance(variable.initial, Variable) or storage not in _TAKES_INITIALIZER:
                    raise Unwritable(f"'{variable.name}' cannot have such an initializer")
                made.operands.append(self._types.initializer(variable.initial, variable.type, pointee))
            own_set = variable.descriptor_set
            self._decorate(made, variable, descriptor_set if own_set is None else own_set)
            made.is_pure = storage == "Function"
            if variable.line and self._assembly.envelope.version and not made.is_pure:
                self._assembly.excused |= undeclared_by_input(self._assembly, made)
            self.declared[variable] = shared = self._shared(made) if variable.mode in _DESCRIPTORS else made
            if shared is made:
                (self.locals if made.is_pure else self._assembly.declarations).append(made)
        return self.declared[variable]

    def _shared(self, made: Op) -> Op:
        """The same descriptor of an earlier entry point, or else this one."""
        key = (made.type, made.label, tuple(made.decorations))
        shader, first = self._assembly.resources.setdefault(key, (self._shader, made))
        return made if shader is self._shader or first in self.declared.values() else first

    def _type(self, variable: Variable) -> Op:
        types, inner, mode = self._types, variable.type.innermost, variable.mode
        if VariableFlag.RAY_QUERY in variable.flags:
            made = types.plain("OpTypeRayQueryKHR")
        elif mode in (Mode.UNIFORM, Mode.IMAGE) and inner.image:
            depth = {"1": 1, "2": 2}.get(dict(variable.decorations).get("Depth", ""), 0)
            made = types.image(inner.image, variable.image_format if mode == Mode.IMAGE else "", depth)
        elif mode == Mode.UNIFORM and inner.name == "uint64_t":
            made = types.plain("OpTypeAccelerationStructureKHR")
        elif (mode in _BLOCKS and inner.kind == "struct") or self._is_laid_out_shared(variable):
            is_old_buffer = mode == Mode.SSBO and self.storage_of(variable) == "Uniform"
            made = types.data(inner, "explicit", "BufferBlock" if is_old_buffer else "Block")
        elif mode in (*_DESCRIPTORS, *_BLOCKS):
            raise Unwritable(f"'{variable.name}' is outside any block, which Vulkan does not allow for {mode} memory")
        elif mode in _INTERFACE:
            made = types.data(inner, "interface", "Block" if inner.is_block else "")
        else:
            return types.data(variable.type)
        return types.arrays_like(variable.type, made)

    def _is_laid_out_shared(self, variable: Variable) -> bool:
        has_layouts = "WorkgroupMemoryExplicitLayoutKHR" in self._assembly.capabilities
        return has_layouts and variable.mode == Mode.SHARED and variable.type.is_block

    def _decorate(self, made: Op, variable: Variable, descriptor_set: int | None) -> None:
        made.decorations += placement.of_any(variable)
        assert made.type
        if made.type.part().innermost.shape == ADDRESS and not made.has("RestrictPointer"):
            made.decorate("AliasedPointer")
        if variable.mode in _INTERFACE:
            made.decorations += placement.of_interface(variable, self._shader)
            made.decorations += placement.of_access(variable.access & {Access.VOLATILE}, self._assembly)
            self._add_stage_needs(made, variable)
        if variable.mode not in _DESCRIPTORS:
            return
        if descriptor_set is None or variable.binding is None:
            raise Unwritable(f"the descriptor set of '{variable.name}' is not known; `// set=0` after it would give it")
        made.decorate("DescriptorSet", descriptor_set)
        made.decorate("Binding", variable.binding)
        if variable.attachment is not None:
            made.decorate("InputAttachmentIndex", variable.attachment)
        if variable.type.kind == "array" and not variable.type.extent:
            made.needs.add("RuntimeDescriptorArray")
        if variable.mode in (Mode.SSBO, Mode.IMAGE) and variable.attachment is None:
            members = variable.type.innermost.members
            of_all_members = frozenset.intersection(*(member.access for member in members)) if members else frozenset()
            made.decorations += placement.of_access(variable.access - of_all_members, self._assembly)
            if Access.RESTRICT not in variable.access:
                made.decorate("Aliased")

    def _add_stage_needs(self, made: Op, variable: Variable) -> None:
        """The grammar lists the capabilities that allow a built-in, but not which is for which stage."""
        places = [variable.placement, *(member.location for member in variable.type.innermost.members or ())]
        slots = {place.slot.name for place in places if place and place.slot}
        if self._shader.stage in (Stage.VERTEX, Stage.TESS_EVAL):
            for slot, capability in (("LAYER", "ShaderLayer"), ("VIEWPORT", "ShaderViewportIndex")):
                if slot in slots:
                    made.needs.add(capability if self._assembly.version >= "1.5" else "ShaderViewportIndexLayerEXT")
