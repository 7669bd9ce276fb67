"""As `generate_memory`, for fragment shaders.

They have floats, inputs and outputs, textures, two bindings that may be one buffer, undefined values, and integers of
other sizes. No one result is fixed, so compare them with `nirkit.compare`.
"""

from generate import WORDS
from generate_memory import _Memory, declare_memory

from nirkit import Builder, Member, Parameter, Shader, Variable, array_type, sample_texture, struct_type, type_named

FLOAT_BINARY = ("fadd", "fmul", "fsub", "fmin", "fmax")
FLOAT_UNARY = ("fneg", "fabs", "fsat", "ffloor")
FLOATS = (0.0, 1.0, -1.0, 0.5, 2.0, -0.0, 3.25)
DATA = struct_type("Data", [Member("words", array_type(type_named("uint"), WORDS, stride=4), 0)], is_block=True)
INTERFACE = (
    ("point", "vec4", "shader_in", "VARYING_SLOT_VAR0.xyzw"),
    ("weights", "float[2]", "shader_in", "VARYING_SLOT_VAR1.y"),
    ("color", "vec4", "shader_out", "FRAG_RESULT_DATA0.xyzw"),
    ("picture", "sampler2D", "uniform", "~0"),
)


def build_fragment(rng, *, functions=1, statements=8):
    shader = Shader("MESA_SHADER_FRAGMENT")
    declare_memory(shader, "shader_temp")
    for name, type, mode, slot in INTERFACE:
        shader.add_variable(Variable(name, type_named(type), mode, location=f"{slot}, 0, 0"))
    for number in range(functions):
        _Fragment(rng, shader, f"f{number}", [Parameter(name="p"), Parameter(name="x")], ()).fill(statements // 2)
    _Fragment(rng, shader, "main", [], ("entrypoint",)).fill(statements)
    return shader


class _Fragment(_Memory):
    def __init__(self, rng, shader, *declaration):
        super().__init__(rng, shader, *declaration)
        self.point, self.weights, self.color, self.picture = shader.variables[3:]

    def simple(self):
        kinds = (self.floats, self.texture, self.aliased, self.undefined, self.other_size, self.division, self.copied)
        self.rng.choice((*[super().simple] * 4, *kinds))()

    def fence(self):
        with self.build.if_(self.condition()):
            self.build.demote()

    def real(self):
        build, kind = self.build, self.rng.randrange(4)
        if kind == 0:
            return build.const(self.rng.choice(FLOATS))
        if kind == 1:
            return build.u2f32(build.iand(self.recent(), 15))
        if kind == 2:
            return build.load(build.deref_array(self.weights, self.index(2)))
        return build.value(build.load(self.point).swizzled(self.rng.choice("xyzw")))

    def paint(self, value):
        """Floats go only to the output, since Mesa lets a pass change their last bits."""
        build = self.build
        build.store(self.color, build.fadd(build.load(self.color), value), self.rng.randrange(1, 16))

    def fill(self, statements):
        self.build.store(self.color, 0.0)
        super().fill(statements)

    def floats(self):
        build, rng, value = self.build, self.rng, self.real()
        for _ in range(rng.randrange(1, 4)):
            value = build.alu(rng.choice(FLOAT_BINARY), value, self.real())
            if rng.random() < 0.3:
                value = build.alu(rng.choice(FLOAT_UNARY), value)
        self.paint(value)

    def texture(self):
        build = self.build
        texel = sample_texture(build, self.picture, build.load(self.point).swizzled("xy"), lod=0.0)
        if self.rng.random() < 0.5:
            texel.set_source("projector", Builder(before=texel).const(2.0))
        self.paint(texel)

    def aliased(self):
        """A load from one binding, a store to the other, and the load again."""
        build, first, index = self.build, self.rng.randrange(2), self.index(4)
        self.values.append(build.load(self.buffer_word(2 + first, index)))
        build.store(self.buffer_word(3 - first, self.index(4)), self.value())
        self.emit(build.load(self.buffer_word(2 + first, index)))

    def buffer_word(self, binding, index):
        build, shape = self.build, {"components": 2, "desc_type": "SSBO"}
        descriptor = build.load_vulkan_descriptor(build.vulkan_resource_index(0, binding=binding, **shape), **shape)
        return build.deref_array(build.deref_struct(build.deref_cast(descriptor, "ssbo", DATA), "words"), index)

    def undefined(self):
        build = self.build
        self.emit(build.iand(build.bcsel(self.condition(), self.value(), build.undefined()), self.value()))

    def other_size(self):
        build, bits = self.build, self.rng.choice((8, 16, 64))
        a, b = (build.resize(self.value(), bits, signed=True) for _ in range(2))
        result = build.alu(self.rng.choice(("iadd", "imul", "imin", "ixor")), a, b)
        self.values.append(build.resize(build.ushr(result, self.recent()), 32))

    def division(self):
        opcode = self.rng.choice(("udiv", "idiv", "umod", "irem", "imod"))
        self.values.append(self.build.alu(opcode, self.recent(), self.rng.choice((3, 7, 10, -5))))

    def copied(self):
        """A local array that only repeats an input."""
        build, local = self.build, self.function.add_local("copy", "float[2]")
        build.copy(local, self.weights)
        element = build.deref_array(local, build.iand(self.recent(), 1))
        self.paint(build.load(build.deref_cast(element, "function_temp", "float")))
