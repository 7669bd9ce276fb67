"""A module sorted into its parts: what is said about each id, the declarations, and the blocks of each function."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nirkit.plugins.spirv import grammar
from nirkit.plugins.spirv.reader.binary import (
    Instruction,
    Refusal,
    decode,
    is_from_early_glslang,
    named,
    split_string,
    version_of,
)
from nirkit.plugins.spirv.reader.lines import DEBUG_SETS, Lines
from nirkit.plugins.spirv.vocabulary import HANDED_ON, STAGES, words

Decorations = Mapping[str, Sequence[int]]

_REFUSED_CAPABILITIES = {
    "Kernel": "OpenCL kernels",
    "Addresses": "OpenCL's pointers",
    "MeshShadingNV": "NVIDIA's mesh shaders",
    "RayTracingNV": "NVIDIA's ray tracing",
}
# Any decoration that is in neither of these might change the meaning, so it is refused.
_KEPT_DECORATIONS = HANDED_ON | words("""
    RelaxedPrecision SpecId Block BufferBlock RowMajor ColMajor ArrayStride MatrixStride BuiltIn NoPerspective Flat
    Patch Centroid Sample Invariant Volatile Coherent NonWritable NonReadable Stream Location Component Index
    Binding DescriptorSet Offset XfbBuffer XfbStride FPRoundingMode FPFastMathMode NoContraction InputAttachmentIndex
    NoSignedWrap NoUnsignedWrap PerPrimitiveEXT PerVertexKHR NonUniform AliasedPointer
    SaturatedToLargestFloat8NormalConversionEXT ArrayStrideIdEXT OffsetIdEXT""")
_UNKEPT_DECORATIONS = words("""
    GLSLShared GLSLPacked Uniform UniformId LinkageAttributes FuncParamAttr Alignment AlignmentId MaxByteOffset
    MaxByteOffsetId BlockMatchSamplerQCOM""")
_SKIPPED = words(
    "OpNop OpLine OpNoLine OpString OpSourceContinued OpSourceExtension OpModuleProcessed OpDecorationGroup"
)
_TERMINATORS = words("""
    OpBranch OpBranchConditional OpSwitch OpReturn OpReturnValue OpUnreachable OpKill OpTerminateInvocation
    OpIgnoreIntersectionKHR OpTerminateRayKHR OpEmitMeshTasksEXT""")


class EntryPoint(NamedTuple):
    name: str
    stage: str
    function: int
    interface: Sequence[int]
    offset: int


@dataclass(eq=False)
class BasicBlock:
    label: int
    offset: int
    phis: list[Instruction] = field(default_factory=list)
    code: list[Instruction] = field(default_factory=list)  # without the phis and the merge; the terminator is last
    merge: Instruction | None = None


class FunctionCode(NamedTuple):
    head: Instruction
    parameters: list[Instruction]
    blocks: dict[int, BasicBlock]  # the first is the entry


class Module:
    def __init__(self, data: bytes) -> None:
        self.entry_points: list[EntryPoint] = []
        self.execution_modes: list[Instruction] = []
        self.addressing_model = self.memory_model = ""
        self.capabilities: list[str] = []
        self.extensions: list[str] = []
        self.source: tuple[str, ...] = ()  # the language and its version
        self.lines = Lines()
        self.reflection: list[Instruction] = []  # the non-semantic instructions outside functions
        self.unkept: set[str] = set()  # what changes no meaning, but has no place in NIR
        self.terminators: set[str] = set()  # the kinds that occur
        self.instruction_sets: dict[int, str] = {}
        # An id is a key by itself, and a struct's member goes by the struct's id and its position.
        self.names: dict[int | tuple[int, int], str] = {}
        self.decorations: dict[int | tuple[int, int], dict[str, Sequence[int]]] = {}
        self.declarations: list[Instruction] = []  # types, constants and variables
        self.functions: dict[int, FunctionCode] = {}
        self.prints: list[Instruction] = []  # debugging output, which is left out
        self.is_from_early_glslang = is_from_early_glslang(data)
        self._end = len(data) // 4
        instructions = self._meaningful(decode(data))
        for instruction in instructions:
            try:
                if instruction.name == "OpFunction":
                    self.functions[instruction.result] = self._function(instruction, instructions)
                else:
                    self._take(instruction)
            except Refusal as refusal:
                refusal.offset = refusal.offset or instruction.offset
                raise
        self._check_whole()
        self.version = version_of(data)

    def decorations_of(self, target: int | tuple[int, int]) -> Decorations:
        return self.decorations.get(target, {})

    def _check_whole(self) -> None:
        if not self.memory_model or not self.entry_points:
            missing = "entry point" if self.memory_model else "OpMemoryModel"
            raise Refusal(f"the module has no {missing}; it may be cut off", self._end)
        for entry in self.entry_points:
            if entry.function not in self.functions:
                raise Refusal(f"the function %{entry.function} is not defined; the module may be cut off", entry.offset)

    def _meaningful(self, instructions: Iterator[Instruction]) -> Iterator[Instruction]:
        is_in_function = False
        for instruction in instructions:
            name = instruction.name
            is_in_function = name == "OpFunction" or (is_in_function and name != "OpFunctionEnd")
            is_extended = name in ("OpExtInst", "OpExtInstWithForwardRefsKHR")
            instruction_set = self.instruction_sets.get(instruction.operands[0], "") if is_extended else ""
            if instruction_set.startswith(DEBUG_SETS):
                self.lines.follow_debug_info(instruction)
                continue
            self.lines.follow(instruction)
            if name in _TERMINATORS:
                self.terminators.add(name)
                self.lines.end()
            if instruction_set == "NonSemantic.DebugPrintf":
                self.prints.append(instruction)
            elif instruction_set.startswith("NonSemantic.") and is_in_function:
                self.unkept.add(instruction_set)
            elif instruction_set.startswith("NonSemantic."):
                self.reflection.append(instruction)
            elif name not in _SKIPPED:
                yield instruction

    def _take(self, instruction: Instruction) -> None:
        operands = instruction.operands
        match instruction.name:
            case "OpDecorate" | "OpDecorateId" | "OpDecorateString":
                self._decorate(operands[0], operands[1:])
            case "OpMemberDecorate" | "OpMemberDecorateString" | "OpMemberDecorateIdEXT":
                self._decorate((operands[0], operands[1]), operands[2:])
            case "OpName":
                self.names[operands[0]] = split_string(operands[1:])[0]
            case "OpMemberName":
                self.names[operands[0], operands[1]] = split_string(operands[2:])[0]
            case "OpGroupDecorate":
                for target in operands[1:]:
                    self.decorations.setdefault(target, {}).update(self.decorations_of(operands[0]))
            case "OpGroupMemberDecorate":
                for member in zip(operands[1::2], operands[2::2]):
                    self.decorations.setdefault(member, {}).update(self.decorations_of(operands[0]))
            case "OpCapability":
                capability = named("Capability", operands[0])
                self.capabilities.append(capability)
                if feature := _REFUSED_CAPABILITIES.get(capability):
                    raise Refusal(f"the capability {capability} is not supported: nirkit does not read {feature}")
            case "OpExtension":
                self.extensions.append(split_string(operands)[0])
            case "OpSource":
                if language := grammar.names("SourceLanguage").get(operands[0]):
                    self.source = self.source or (language, str(operands[1]))
            case "OpExtInstImport":
                self.instruction_sets[instruction.result] = split_string(operands)[0]
            case "OpMemoryModel":
                self.addressing_model = named("AddressingModel", operands[0])
                self.memory_model = named("MemoryModel", operands[1])
            case "OpEntryPoint":
                model = named("ExecutionModel", operands[0])
                if model not in STAGES:
                    raise Refusal(f"the execution model {model} is not supported")
                name, interface = split_string(operands[2:])
                self.entry_points.append(EntryPoint(name, STAGES[model], operands[1], interface, instruction.offset))
            case "OpExecutionMode" | "OpExecutionModeId":
                self.execution_modes.append(instruction)
            case _:
                self.declarations.append(instruction)

    def _decorate(self, target: int | tuple[int, int], operands: Sequence[int]) -> None:
        name = named("Decoration", operands[0])
        if name in _UNKEPT_DECORATIONS:
            self.unkept.add(name)
        elif name not in _KEPT_DECORATIONS:
            raise Refusal(f"the decoration {name} is not supported")
        if len(operands) <= grammar.enumerant("Decoration", name).parameters:
            raise Refusal(f"the decoration {name} lacks its operand")
        self.decorations.setdefault(target, {})[name] = operands[1:]

    def _function(self, head: Instruction, instructions: Iterator[Instruction]) -> FunctionCode:
        function = FunctionCode(head, [], {})
        block: BasicBlock | None = None  # until its terminator
        for instruction in instructions:
            name = instruction.name
            if name in ("OpLabel", "OpFunctionEnd"):
                if block:
                    raise Refusal(f"the block %{block.label} before this has no terminator", instruction.offset)
                if name == "OpFunctionEnd":
                    return function
                block = function.blocks[instruction.result] = BasicBlock(instruction.result, instruction.offset)
            elif name == "OpFunctionParameter" and not function.blocks:
                function.parameters.append(instruction)
            elif block is None:
                raise Refusal("this instruction is in no block", instruction.offset)
            elif name == "OpPhi":
                block.phis.append(instruction)
            elif name in ("OpSelectionMerge", "OpLoopMerge"):
                block.merge = instruction
            else:
                block.code.append(instruction)
                block = None if name in _TERMINATORS else block
        raise Refusal("the module is cut off: this function has no OpFunctionEnd")
