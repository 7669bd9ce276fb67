"""Compiles what the c-builder backend writes against mesa_stand_in/, runs it, and reads back what it built."""

import re
import subprocess
from pathlib import Path

import nirkit
from nirkit.core.ir.initializers import constant_patterns
from nirkit.core.ir.printer import spelt_initializer
from nirkit.core.text.reader import read_text
from nirkit.plugins.backends import emit_c_builder
from nirkit.plugins.backends.c_builder import with_continue_constructs

FOLDER = Path(__file__).with_name("mesa_stand_in")
INDEX_TYPES = {
    "gl_access_qualifier": "access dst_access src_access",
    "nir_alu_type": "src_type dest_type",
    "mesa_scope": "execution_scope memory_scope",
    "nir_op": "reduction_op alu_op",
    "nir_memory_semantics": "memory_semantics",
    "nir_variable_mode": "memory_modes",
    "glsl_sampler_dim": "image_dim",
    "pipe_format": "format",
    "nir_descriptor_type": "desc_type",
    "nir_resource_type": "resource_type",
    "nir_atomic_op": "atomic_op",
    "glsl_interp_mode": "interp_mode",
    "glsl_matrix_layout": "matrix_layout",
    "nir_cmat_signed": "cmat_signed_mask",
    "nir_ray_query_value": "ray_query_value",
    "nir_io_semantics": "io_semantics",
    "nir_io_xfb": "io_xfb",
    "glsl_cmat_description": "cmat_desc",
}
SHOWN = {
    "write_mask": "mask(value, n->num_components)",
    "image_array": 'string(value ? "true" : "false")',
    "fp_math_ctrl": 'show((nir_fp_math_control)value, ", ")',
    "dst_access": "num(value)",
    "src_access": "num(value)",
}
UNSET = {"0", "none", "NONE", "false", "invalid", "unknown", "()"}


def _flag_enums():
    for entry in re.split(r"\n(?=\S)", (FOLDER / "enums.txt").read_text())[1:]:
        type, *pairs = entry.split()
        names, words = zip(*(pair.split("=") for pair in pairs))
        yield f"enum {type} : unsigned {{ {', '.join(f'{name} = 1u << {n}' for n, name in enumerate(names))} }};"
        quoted = ", ".join(f'"{word}"'.replace("~", " ") for word in words)
        yield f'static string show({type} v, string separator = "|") {{ return words(v, {{{quoted}}}, separator); }}'


def _enum(type, words, name=str, first=0):
    words = list(dict.fromkeys(words)) or ["unused_" + type]
    yield f"enum {type} : int {{ {', '.join(f'{name(word)} = {first + n}' for n, word in enumerate(words))} }};"
    quoted = ", ".join(f'"{word}"' for word in words)
    yield f"static string show({type} v) {{ const char *w[] = {{{quoted}}}; return v < {first} ? num(v) : w[v - {first}]; }}"  # noqa: E501


def _headers(shaders):
    """Names that Mesa prints as they are spelt in C come from the input; operations come from the tables."""
    text = "\n".join(map(str, shaders))
    instructions = [instr for shader in shaders for function in shader.functions for instr in function.instructions()]
    operations = nirkit.load_operations()
    opcodes = [op for op in operations.alu if re.search(rf"\b{op.name}\b", text)]
    called = {"load_deref", "store_deref", *re.findall(r"@(\w+)", text)}
    intrinsics = [op for op in operations.intrinsics if op.name in called]
    textures = [instr for instr in instructions if isinstance(instr, nirkit.Tex)]
    formats = re.findall(r"\b[rb]\d+\w*_(?:[us]norm|[us]int|float)\b", text)
    slots = re.findall(r"\b(?:VARYING_SLOT|VERT_ATTRIB|FRAG_RESULT|SYSTEM_VALUE)_\w+", text)
    names = [
        *_flag_enums(),
        *_enum("mesa_shader_stage", re.findall(r"MESA_SHADER_\w+", text)),
        *_enum("glsl_interp_mode", ["INTERP_MODE_NONE", *re.findall(r"INTERP_MODE_\w+", text)]),
        *_enum("slot", slots, first=10_000),
        *_enum("pipe_format", ["none", *formats], lambda word: f"PIPE_FORMAT_{word.upper()}"),
        *_enum("nir_ray_query_value", re.findall(r"ray_query_value=(\w+)", text), "nir_ray_query_value_{}".format),
        *_enum("nir_texop", [tex.opcode for tex in textures], "nir_texop_{}".format),
        *_enum("nir_tex_src_type", ["coord", *(k for tex in textures for k in tex.kinds)], "nir_tex_src_{}".format),
        *_enum("nir_op", [op.name for op in opcodes], "nir_op_{}".format),
        *_enum("nir_intrinsic_op", [op.name for op in intrinsics], "nir_intrinsic_{}".format),
        "static struct { unsigned inputs, components, bits, wide_source, unsized_source, widths[16]; } op_infos[] = {",
        *map(_opcode_info, opcodes),
        "{}};",
        "static struct { unsigned num_srcs, dest_components; int src_components[11]; } nir_intrinsic_infos[] = {",
        *map(_intrinsic_info, intrinsics),
        "};",
    ]
    indices = {index.name: index for op in intrinsics for index in op.indices}
    functions = [*map(_opcode_function, opcodes), *map(_setter, indices.values())]
    return {"names.h": "\n".join(names), "functions.h": "\n".join(functions)}


def _opcode_info(op):
    wide = next((n for n, type in enumerate(op.inputs) if not type.components), 0)
    unsized = next((n for n, type in enumerate(op.inputs) if not type.bits), 0)
    widths = ", ".join(str(type.components) for type in op.inputs)
    return f"{{{len(op.inputs)}, {op.output.components}, {op.output.bits}, {wide}, {unsized}, {{{widths}}}}},"


def _intrinsic_info(op):
    widths = ", ".join(str(source.components) for source in op.sources)
    return f"{{{len(op.sources)}, {max(op.result.components, 0) if op.result else 0}, {{{widths}}}}},"


def _opcode_function(op):
    sources = [f"s{n}" for n in range(len(op.inputs))]
    signature = f"nir_{op.name}(nir_builder *b, nir_def *{', nir_def *'.join(sources)})"
    return f"static nir_def *{signature} {{ return inferred_alu(b, nir_op_{op.name}, {{{', '.join(sources)}}}); }}"


def _setter(index):
    type = next((type for type, names in INDEX_TYPES.items() if index.name in names.split()), "int")
    prefix = "" if index.bare else index.prefix or f"{index.name}="
    record = f'n->indices.push_back("{prefix}" + {SHOWN.get(index.name, "show(value)")});'
    return f"static void nir_intrinsic_set_{index.name}(nir_intrinsic_instr *n, {type} value) {{ {record} }}"


def rebuilt(shaders, folder):
    """The shaders that the C++ for these ones builds. All go into one program, since compiling is slow."""
    for name, text in _headers(shaders).items():
        (folder / name).write_text(text + "\n")
    sources = [emit_c_builder.run(shader, name=f"build{n}") for n, shader in enumerate(shaders)]
    calls = "".join(f"record(build{n});" for n in range(len(shaders)))
    (folder / "main.cpp").write_text(f"{''.join(sources)}int main() {{ {calls} }}\n")
    flags = ["-std=c++17", "-Wall", "-Werror", "-Wno-unused-function", "-Wno-unused-variable", f"-I{FOLDER}", "-I."]
    subprocess.run(["g++", *flags, "main.cpp", "-o", "main"], cwd=folder, check=True)
    printed = subprocess.run([folder / "main"], stdout=subprocess.PIPE, check=True).stdout
    return [reading.shader for reading in read_text(printed.decode(), "built", nirkit.load_operations())]


def comparable(original):
    """A shader's text, less what Mesa's builder has no say in, and with one spelling where there are several."""
    shader = nirkit.clone_shader(with_continue_constructs(original))
    entrypoint = shader.entrypoint
    shader.header, shader.declared_structs = [], {}
    shader.functions.sort(key=lambda function: function is not entrypoint)
    for variable in [*shader.variables, *(local for function in shader.functions for local in function.locals)]:
        _respell_variable(variable)
    for function in shader.functions:
        function.shows_divergence = False
        for instr in function.instructions():
            instr.debug = None
            if isinstance(instr, nirkit.IntrinsicCall):
                kept = {
                    name: value for name, value in instr.typed_indices.spellings().items() if str(value) not in UNSET
                }
                kept |= {"write_mask": instr.write_mask} if "write_mask" in [i.name for i in instr.op.indices] else {}
                for name in [name for name in kept if name.startswith(("preserve:", "fp-fast-math"))]:
                    del kept[name]
                    kept |= {f"preserve:{what}": True for what in re.findall(r"sz|inf|nan", name)}
                instr.typed_indices, instr.comment = dict(sorted(kept.items())), ""
            elif isinstance(instr, nirkit.Tex):
                instr.settings = nirkit.TexSettings.read(
                    word for word in instr.settings.items() if not word.startswith("0 (")
                )
    return re.sub(r"#\d+", "", str(shader))


def _respell_variable(variable):
    place, *numbers = str(variable.placement or "0").replace("~0", "-1").split(", ")
    slot, _, letters = place.partition(".")
    location = ", ".join([f"{slot}.{letters[:1].replace('a', 'x') or 'x'}", *(numbers or "00")])
    variable.placement = nirkit.Location.read(location)
    if variable.image_format == "none":
        variable.image_format = ""
    variable.declared = True
    if isinstance(variable.initial, tuple):
        variable.initial = _patterns(spelt_initializer(variable.initial), variable.type)


def _patterns(constant, type):
    """Mesa prints an initializer's numbers by their type, and the stand-in prints their bits in decimal."""
    if type.kind == "array":
        return tuple(_patterns(element, type.element) for element in constant)
    scalar = type.element.element if type.kind == "matrix" else type.element or type
    if not scalar.base:
        return constant
    return tuple(word if word.isdecimal() else str(constant_patterns((word,), scalar)[0]) for word in constant)
