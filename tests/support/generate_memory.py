"""As `generate`, with more of what the memory and control-flow passes look for.

That is structs, shared variables, lookup tables, wildcard copies, vector accesses at computed offsets, barriers,
loops that run once, and counters of other sizes and directions.
"""

import random

from generate import WORDS, _Function

from nirkit import Parameter, Shader, Variable, type_named


def generate_memory(seed, **sizes):
    return build_memory(random.Random(seed), **sizes)


def declare_memory(shader, mode):
    shader.add_variable(Variable("total", type_named("uint"), "shader_temp", initializer=("0x00000005",)))
    shader.add_variable(Variable("tiles", type_named("uvec4[2]"), mode, initializer="null"))
    shader.add_variable(Variable("count", type_named("uint"), mode, initializer="null"))


def build_memory(rng, *, functions=1, statements=8):
    shader = Shader()
    shader.header = ["workgroup_size: 1, 1, 1"]
    declare_memory(shader, "shared")
    for number in range(functions):
        _Memory(rng, shader, f"f{number}", [Parameter(name="p"), Parameter(name="x")], ()).fill(statements // 2)
    _Memory(rng, shader, "main", [], ("entrypoint",)).fill(statements)
    return shader


class _Memory(_Function):
    def __init__(self, rng, shader, *declaration):
        super().__init__(rng, shader, *declaration)
        self.tiles, self.count = shader.variables[1:3]
        self.records = [self.local(name, "Record[2]", "null") for name in ("first", "second")]

    def fill(self, statements):
        super().fill(statements)
        for _ in range(3):
            self.emit(self.build.load(self.word()))

    def index(self, length):
        return (
            self.rng.randrange(length)
            if self.rng.random() < 0.75
            else self.build.alu("iand", self.recent(), length - 1)
        )

    def record(self):
        return self.build.deref_array(self.rng.choice(self.records), self.index(2))

    def quad(self):
        if self.rng.random() < 0.5:
            return self.build.deref_array(self.tiles, self.index(2))
        return self.build.deref_struct(self.record(), "quad", "uvec4")

    def word(self):
        kind = self.rng.random()
        if kind < 0.2:
            return self.build.deref_var(self.count)
        if kind < 0.45:
            return self.build.deref_struct(self.record(), "word", "uint")
        return self.build.deref_array(self.quad(), self.index(4))

    def place(self):
        return self.word() if self.rng.random() < 0.5 else super().place()

    def offset(self):
        fixed = 4 * self.rng.randrange(4)
        if self.rng.random() < 0.5:
            return fixed
        return self.build.alu("iadd", self.build.alu("iand", self.values[0], 2 * WORDS - 4), fixed)

    def simple(self):
        kinds = (self.copy, self.vectors, self.vectors, self.buffer, self.buffer, self.table, self.fence)
        self.rng.choice((*kinds, *[super().simple] * 6))()

    def copy(self):
        build, kind = self.build, self.rng.randrange(4)
        if kind == 0:
            build.copy(self.record(), self.record())
        elif kind == 1:
            build.copy(*self.rng.sample(self.records, 2))
        else:
            quads = build.deref_struct(build.deref_wildcard(self.rng.choice(self.records)), "quad", "uvec4")
            build.copy(*self.rng.sample((quads, build.deref_wildcard(self.tiles)), 2))

    def vectors(self):
        build, rng, target = self.build, self.rng, self.quad()
        for _ in range(rng.randrange(1, 4)):
            value = build.load(self.quad()) if rng.random() < 0.4 else build.vec(*[self.value() for _ in range(4)])
            build.store(target, value, rng.randrange(1, 16))
        self.values.append(build.value(build.load(target).swizzled(rng.choice("xyzw"))))

    def buffer(self):
        build, width = self.build, self.rng.choice((1, 1, 2))
        if self.rng.random() < 0.5:
            value = build.vec(*[self.value() for _ in range(width)])
            build.intrinsic(
                "store_ssbo", value, 1, self.offset(), align_mul=4, write_mask=self.rng.randrange(1, 1 << width)
            )
        else:
            loaded = build.intrinsic("load_ssbo", 1, self.offset(), align_mul=4, components=width)
            self.values.append(build.value(loaded.swizzled([width - 1])))

    def table(self):
        table = self.function.add_local("lookup", "uint[4]")
        for index in range(4):
            self.build.store(self.build.deref_array(table, index), self.rng.randrange(3))
        if self.rng.random() < 0.3:
            self.build.store(self.build.deref_array(table, self.index(4)), self.value())
        self.values.append(self.build.load(self.build.deref_array(table, self.index(4))))

    def fence(self):
        if self.rng.random() < 0.5:
            self.build.intrinsic("barrier", execution_scope="WORKGROUP")
        else:
            self.values.append(self.build.intrinsic("deref_atomic", self.build.deref_var(self.count), self.value()))

    def loop(self, depth):
        self.rng.choice((super().loop, self.switch, self.counted, self.stepped_at_top))(depth)

    def switch(self, depth):
        build, visible = self.build, len(self.values)
        with build.loop():
            for _ in range(self.rng.randrange(4)):
                with build.if_(self.condition()):
                    inner = len(self.values)
                    self.statements(self.rng.randrange(3), depth + 1, in_loop=False)
                    del self.values[inner:]
                    if self.rng.random() < 0.7:
                        build.jump("break")
                self.statements(self.rng.randrange(2), depth + 1, in_loop=False)
            build.jump("break")
        del self.values[visible:]

    def stepped_at_top(self, depth):
        """A `for` as older front ends wrote it."""
        build, visible = self.build, len(self.values)
        counter, again = self.function.add_local("i", "uint"), self.function.add_local("again", "bool")
        build.store(counter, 0)
        build.store(again, False)
        with build.loop():
            with build.if_(build.load(again)):
                build.store(counter, build.alu("iadd", build.load(counter), 1))
            build.store(again, True)
            self.values.append(build.load(counter))
            with build.if_(build.alu("ult", self.values[-1], self.rng.randrange(4))) as test:
                self.statements(self.rng.randrange(3), depth + 1, in_loop=True)
                build.jump("continue")
            with build.else_(test):
                build.jump("break")
        del self.values[visible:]

    def counted(self, depth):
        """The counter is a local that may wrap around, and the test may come first or last."""
        build, rng, visible = self.build, self.rng, len(self.values)
        bits, step = rng.choice((8, 16, 32)), rng.choice((1, 3, -1))
        start = rng.choice((0, 2, (1 << bits) - 2))
        counter = self.function.add_local("i", "uint" if bits == 32 else f"uint{bits}_t")
        build.store(counter, start)
        with build.loop():
            current = build.load(counter)
            build.store(counter, build.alu("iadd", current, step))
            self.values.append(build.alu("u2u32", current))
            self.statements(rng.randrange(2), depth + 1, in_loop=False)
            with build.if_(build.alu("ine", current, (start + step * rng.randrange(4)) % (1 << bits))) as test:
                self.statements(rng.randrange(2), depth + 1, in_loop=True)
            del self.values[visible + 1 :]
            with build.else_(test):
                build.jump("break")
            self.statements(rng.randrange(2), depth + 1, in_loop=True)
        del self.values[visible + 1 :]
