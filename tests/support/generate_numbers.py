"""As `generate_memory`, with integers and floats of every size, as scalars and vectors. Each result is exact."""

from generate_memory import _Memory, declare_memory

from nirkit import Parameter, Shader

INTEGER_BINARY = [
    "iadd",
    "isub",
    "imul",
    "iand",
    "ixor",
    "imin",
    "umax",
    "uadd_sat",
    "iadd_sat",
    "usub_sat",
    "uhadd",
    "irhadd",
    "imul_high",
    "umul_high",
]
INTEGER_UNARY = ["ineg", "inot", "iabs", "isign", "bitfield_reverse"]
SCANS = ["bit_count", "find_lsb", "ufind_msb"]
SHIFTS = ["ishl", "ishr", "ushr", "urol"]
DIVISIONS = ["udiv", "umod", "idiv", "irem", "imod"]
FLOAT_BINARY = ["fadd", "fsub", "fmul", "fmin", "fmax"]
FLOAT_UNARY = ["fneg", "fabs", "fsat", "ffloor", "fceil", "ftrunc", "ffract", "fsign", "fround_even"]
EXACT = ("exact", "preserve:sz", "preserve:inf", "preserve:nan")


def build_numbers(rng, *, functions=1, statements=8):
    shader = Shader()
    shader.header = ["workgroup_size: 1, 1, 1"]
    declare_memory(shader, "shared")
    for number in range(functions):
        _Numbers(rng, shader, f"f{number}", [Parameter(name="p"), Parameter(name="x")], ()).fill(statements // 2)
    _Numbers(rng, shader, "main", [], ("entrypoint",)).fill(statements)
    return shader


class _Numbers(_Memory):
    def simple(self):
        self.rng.choice((super().simple, self.integers, self.floats))()

    def lanes(self, width):
        return self.build.vec(*[self.value() for _ in range(width)])

    def keep(self, value):
        """Both halves of one component."""
        build = self.build
        lane = build.resize(build.value(value.swizzled([self.rng.randrange(value.components)])), 64)
        self.values.append(build.resize(build.ixor(lane, build.ushr(lane, 32)), 32))
        self.emit(self.values[-1])

    def integers(self):
        build, rng = self.build, self.rng
        bits, width = rng.choice((32, 8, 16, 64)), rng.randrange(1, 5)
        value, other = (build.resize(self.lanes(width), bits, signed=True) for _ in range(2))
        for _ in range(rng.randrange(1, 4)):
            opcode = rng.choice(INTEGER_BINARY + INTEGER_UNARY + SCANS + SHIFTS + DIVISIONS)
            if opcode in SHIFTS:
                value = build.alu(opcode, value, self.lanes(width))
            elif opcode in SCANS:
                value = build.resize(build.alu(opcode, value), bits)
            elif opcode in DIVISIONS:  # by 1 to 63, since NIR does not say what 0 gives, or -1 for the least number
                value = build.alu(opcode, value, build.ior(build.iand(other, 63), 1))
            else:
                value = build.alu(opcode, value, *[other] * (opcode in INTEGER_BINARY))
        self.keep(value)

    def exactly(self, opcode, *sources):
        value = self.build.alu(opcode, *sources)
        value.flags = value.op.fitting_flags(EXACT)
        return value

    def floats(self):
        """Quarters from -4 to 4, so that three operations neither overflow a half nor give a denormal."""
        build, rng = self.build, self.rng
        bits, width = rng.choice((32, 16, 64)), rng.randrange(1, 5)

        def quarters():
            whole = build.isub(build.iand(self.lanes(width), 31), 16)
            return self.exactly("fmul", build.alu(f"i2f{bits}", whole), 0.25)

        value = quarters()
        for _ in range(rng.randrange(1, 4)):
            opcode = rng.choice(FLOAT_BINARY + FLOAT_UNARY)
            value = self.exactly(opcode, value, *[quarters()] * (opcode in FLOAT_BINARY))
        self.keep(build.f2i32(self.exactly("fmul", value, 64.0)))
