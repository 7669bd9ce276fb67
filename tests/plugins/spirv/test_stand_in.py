"""What an application, its tools or a driver can observe of a module is kept, or the writer says why not."""

import re
import struct
import warnings
from functools import cache

import pytest
from commands import ROOT, command
from modules import NAMES, assembled, assert_valid, compiled, disassembled, glsl, on_driver, through

import nirkit
from nirkit.plugins.spirv import grammar

KEPT = ROOT / "tests/plugins/spirv/kept"


def kept(name):
    """A module from its source, whose first line gives the target and any flags for glslang."""
    path = KEPT / name
    target, *flags = path.read_text().partition("\n")[0].split()[1:]
    if path.suffix == ".spvasm":
        return assembled(path.read_text(), target)
    return glsl(path.suffix[1:], path.read_text(), *flags, target=target)


SAMPLES = sorted(path.name for path in KEPT.iterdir())
DECORATION = r"Op(?:Member)?Decorate\w* %\w+ (?:\d+ )?(\w+)"
MODE = r"OpExecutionMode\w* %\w+ (\w+)"


def found(pattern, module):
    return set(re.findall(pattern, disassembled(module)))


@pytest.mark.parametrize("passes", ["", "default"])
@pytest.mark.parametrize("name", SAMPLES)
def test_what_a_module_asks_for_and_tells_stays(name, passes):
    old = kept(name)
    new = through(old, passes)
    envelope = r"(?:Version:|OpCapability|OpExtension|OpMemoryModel) .*|OpKill|OpTerminateInvocation"
    for pattern in (envelope, MODE, r'(?:UserSemantic|UserTypeGOOGLE) ".*"', r"Aligned (?:16|32|64)"):
        assert found(pattern, new) == found(pattern, old)
    # The workgroup's size is an execution mode, and no pointer is left in a variable.
    assert found(DECORATION, old) - found(DECORATION, new) <= {"BuiltIn", "AliasedPointer", "RestrictPointer"}


def with_instruction(module, before, *words):
    """With one more instruction, before the first whose opcode is `before`."""
    old = struct.unpack(f"<{len(module) // 4}I", module)
    at = 5
    while old[at] & 0xFFFF != grammar.opcode(before).number:
        at += old[at] >> 16
    name, *operands = words
    new = (*old[:at], len(words) << 16 | grammar.opcode(name).number, *operands, *old[at:])
    return struct.pack(f"<{len(new)}I", *new)


@pytest.fixture(scope="module")
def surviving():
    """The decorations and execution modes that some real module has both before and after."""
    modules = [*map(kept, SAMPLES), *map(compiled, NAMES)]
    pairs = [(old, through(old, "")) for old in modules]
    return {name for old, new in pairs for kind in (DECORATION, MODE) for name in found(kind, old) & found(kind, new)}


@cache
def empty(model):
    """Its function has the id 1."""
    size = "OpExecutionMode %1 LocalSize 1 1 1" if model in ("GLCompute", "MeshEXT") else ""
    return assembled(f"""OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint {model} %1 "main"
        {size}
        %2 = OpTypeVoid
        %3 = OpTypeFunction %2
        %1 = OpFunction %2 None %3
        %4 = OpLabel
        OpReturn
        OpFunctionEnd""")


def outcome(model, instruction, kind, name):
    """The words of the module that is written with one more instruction, or else the message."""
    enumerant = grammar.enumerant(kind, name)
    module = with_instruction(
        empty(model), "OpTypeVoid", instruction, 1, enumerant.number, *[32] * enumerant.parameters
    )
    try:
        with warnings.catch_warnings(action="ignore"):  # it lacks the capability
            return disassembled(nirkit.emit(nirkit.parse(module), "spirv")), ""
    except nirkit.NirError as error:
        return "", str(error)


def is_refusal_of(name, message):
    return re.search(rf"(cannot keep|has no) {name}\b|\b{name} is not supported", message)


def test_each_decoration_of_the_grammar_is_kept_or_refused_by_name(surviving):
    others = [name for name in grammar.names("Decoration").values() if name not in surviving]
    assert len(others) > 50
    messages = {name: outcome("Fragment", "OpDecorate", "Decoration", name)[1] for name in others}
    assert " ".join(name for name in others if not is_refusal_of(name, messages[name])) == ""


def test_each_execution_mode_of_the_grammar_is_kept_or_refused_by_name(surviving):
    neither = []
    for name in sorted(set(grammar.names("ExecutionMode").values()) - surviving):
        models = ("Fragment", "GLCompute", "TessellationEvaluation", "Geometry", "MeshEXT")
        outcomes = [outcome(model, "OpExecutionMode", "ExecutionMode", name) for model in models]
        is_kept = any(name in re.findall(MODE, text) for text, _ in outcomes)
        if not (is_kept or all(is_refusal_of(name, message) for _, message in outcomes)):
            neither.append(name)
    assert " ".join(neither) == ""


def test_what_cannot_be_kept_is_left_out_only_on_request():
    module = assembled((KEPT / "reflection.spvasm").read_text().replace("; more", "OpDecorate %x Uniform"), "vulkan1.2")
    with pytest.raises(nirkit.NirError, match=r"cannot keep Uniform; --emit='spirv\{drop=Uniform\}'"):
        through(module)
    assert "Uniform" not in found(DECORATION, through(module, backend="spirv{drop=Uniform}"))


def test_a_counter_buffer_is_still_that_of_its_owner():
    assert "OpDecorateId %items CounterBuffer %count" in disassembled(through(kept("reflection.spvasm")))


def test_non_semantic_reflection_stays_with_its_kernel():
    def told(module):
        text = disassembled(module)
        strings = dict(re.findall(r'(%\d+) = OpString (".*")', text))
        lines = [line.split() for line in re.findall(r"OpExtInst %void %\d+ (.*)", text)]
        return sorted([strings.get(word, re.sub(r"%\d+", "%", word)) for word in line] for line in lines)

    old = kept("kernels.spvasm")
    assert len(told(old)) == 4
    assert told(through(old)) == told(old)
    assert len(told(through(old, entry_point="second"))) == 2


def test_relaxed_precision_is_on_just_what_had_it():
    source = """layout(location = 0) in mediump vec4 a;
        layout(location = 1) in vec4 b;
        layout(binding = 0) uniform U { mediump vec4 c; vec4 d; };
        layout(location = 0) out vec4 o;
        void main() { o = normalize(a * c + a) / (b - d * (a * c)); }"""
    text = disassembled(through(glsl("frag", source)))
    relaxed = set(re.findall(r"OpDecorate (%\w+) RelaxedPrecision", text))
    arithmetic = re.findall(r"(%\w+) = Op(F[ASMD]\w+|ExtInst) ", text)
    assert sorted(name for id, name in arithmetic if id in relaxed) == ["ExtInst", "FAdd", "FMul"]
    assert re.findall(r"OpMemberDecorate %U (\d) RelaxedPrecision", text) == ["0"]


def test_a_pass_can_ask_for_relaxed_precision():
    shader = nirkit.optimize(glsl("comp", "layout(binding = 0) buffer B { float x; }; void main() { x = sin(x); }"))
    (sine,) = shader.entrypoint.instructions("fsin")
    sine.set_flags(sine.flags | {nirkit.AluFlag.RELAXED_PRECISION})
    assert "RelaxedPrecision" in found(DECORATION, nirkit.emit(shader, "spirv"))


def test_a_new_need_is_named(tmp_path):
    (tmp_path / "a.spv").write_bytes(glsl("comp", "layout(binding = 0) buffer B { uint x; }; void main() { x *= x; }"))
    text = command("nir-opt", "a.spv", "--passes=default", cwd=tmp_path).stdout
    widened = re.sub(r"32 +(%\d+) = imul (%\d+), .*", r"%w = u2u64 \2\n%p = imul %w, %w\n\1 = u2u32 %p", text)
    (tmp_path / "b.nir").write_text(widened)
    done = command("nir-opt", "b.nir", "--emit=spirv", "-o", "b.spv", cwd=tmp_path)
    assert "warning: the module now needs the capability Int64" in done.stderr
    assert_valid((tmp_path / "b.spv").read_bytes())


def test_numbers_that_could_only_be_stored_keep_their_values():
    old = kept("narrow.comp")
    case = {"buffers": {"0.0": {"type": "uint32", "data": [0x3C004200, 0xFFF38001, 0x80FF0102, 1, *[0] * 6]}}}
    assert on_driver(through(old), case) == on_driver(old, case)


@pytest.mark.parametrize("name", ["pointers.spvasm", "untyped.spvasm"])
@pytest.mark.parametrize("passes", ["", "default"])
def test_pointers_lead_where_they_did(name, passes):
    old = kept(name)
    case = {"buffers": {"0.0": {"type": "uint32", "data": [5, 6, 3, 0x3F800000, 2, 1, 0, 0]}}}
    assert on_driver(through(old, passes), case) == on_driver(old, case) != case


@pytest.mark.parametrize("flag", ["-g", "-gV"])
def test_source_lines_reach_the_ir_the_messages_and_the_output(flag):
    source = """layout(binding = 0) buffer B { float x, y; };
        void main() {
            float a = x * 8.0 * 2.0;
            y = sin(a);
        }"""
    shader = nirkit.optimize(glsl("comp", source, flag))
    (product,), (sine,) = (shader.entrypoint.instructions(opcode) for opcode in ("fmul", "fsin"))
    assert [instr.debug.position.split(":")[1] for instr in (product, sine)] == ["4", "5"]
    assert re.search(r"OpExtInst, from \S*:5:\d+: bad", str(shader.source.diagnostic("bad", shader.span(sine))))
    text = disassembled(through(glsl("comp", source, flag)))
    line, lines = None, {}
    for number, name in re.findall(r"OpLine %\w+ (\d+)|(OpFMul|Sin|OpStore)", text):
        line = lines[name] = number or line
    assert [lines[name] for name in ("OpFMul", "Sin", "OpStore")] == ["4", "5", "5"]


def test_a_buffer_cannot_be_added_at_a_binding_that_is_taken():
    module = glsl("comp", "layout(set = 0, binding = 7) buffer B { uint x; } taken; void main() { taken.x = 1; }")
    plugins = [str(ROOT / "examples/count_blocks.py")]
    with pytest.raises(nirkit.NirError, match="set 0, binding 7, which 'taken' has"):
        nirkit.optimize(module, "count-blocks", plugins=plugins)
    shader = nirkit.optimize(module, "count-blocks{descriptor-set=1}", plugins=plugins)
    assert_valid(nirkit.emit(shader, "spirv"))
    shader.variables[-1].descriptor_set = 0
    with pytest.raises(nirkit.NirError, match="set 0, binding 7 is taken by 'taken'"):
        nirkit.emit(shader, "spirv")
