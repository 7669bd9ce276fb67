"""Random compute shaders. Each is valid, ends, and reads nothing undefined, so its result is fixed.

A shader reads words from the buffer 0.0 and writes words to 0.1; `case` gives inputs for it.
"""

import random

from nirkit import Builder, Parameter, Shader, Variable, type_named

WORDS = 16
BINARY = ("iadd", "isub", "imul", "iand", "ior", "ixor", "ishl", "ushr", "ishr", "umin", "umax", "imin", "imax")
COMPARISONS = ("ieq", "ine", "ult", "uge", "ilt", "ige")
CONSTANTS = (0, 0, 1, 1, 2, 3, 4, 7, 8, 31, 32, 255, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF)


def case(seed):
    rng = random.Random(seed)
    words = [rng.choice((rng.choice(CONSTANTS), rng.getrandbits(32))) for _ in range(WORDS)]
    buffers = {"0.0": {"type": "uint32", "data": words}, "0.1": {"type": "uint32", "data": [0] * WORDS}}
    return {"workgroups": [1, 1, 1], "buffers": buffers}


def generate(seed, **sizes):
    """One fixed program, for a test that needs some shader. `strategies` has those that search and shrink."""
    return build_program(random.Random(seed), **sizes)


def build_program(rng, *, functions=2, statements=6):
    shader = Shader()
    shader.header = ["workgroup_size: 1, 1, 1"]
    shader.add_variable(Variable("total", type_named("uint"), "shader_temp", initializer=("0x00000005",)))
    for number in range(functions):
        _Function(rng, shader, f"f{number}", [Parameter(name="p"), Parameter(name="x")], ()).fill(statements)
    _Function(rng, shader, "main", [], ("entrypoint",)).fill(statements)
    return shader


class _Function:
    def __init__(self, rng, shader, name, parameters, attributes):
        self.rng = rng
        self.callees = list(shader.functions)
        self.function = shader.add_function(name, parameters, attributes)
        self.build = Builder(self.function)
        self.scalars = [shader.variables[0], self.local("a", "uint", ("0x1",)), self.local("b", "uint", "null")]
        self.array = self.local("table", "uint[4]", tuple((hex(rng.randrange(9)),) for _ in range(4)))
        self.spare = self.local("spare", "uint[4]", "null")
        self.vector = self.local("v", "uvec4", ("0x1", "0x2", "0x3", "0x4"))
        self.values = [self.build.intrinsic("load_ssbo", 0, 4 * rng.randrange(WORDS), align_mul=4) for _ in range(2)]
        if parameters:
            pointer = self.build.intrinsic("load_param", param_idx=0)
            self.scalars.append(self.build.deref_cast(pointer, "function_temp", "uint"))
            self.values.append(self.build.intrinsic("load_param", param_idx=1))

    def local(self, name, type, initializer):
        return self.function.add_variable(Variable(name, type_named(type), initializer=initializer))

    def fill(self, statements):
        self.statements(statements, depth=0, in_loop=False)
        for place in self.scalars:
            self.emit(self.build.load(place))

    def value(self):
        return self.build.const(self.rng.choice(CONSTANTS)) if self.rng.random() < 0.25 else self.recent()

    def recent(self):
        return self.rng.choice(self.values[-6:])

    def condition(self):
        if self.rng.random() < 0.08:
            return self.build.const(self.rng.random() < 0.5)
        return self.build.alu(self.rng.choice(COMPARISONS), self.recent(), self.value())

    def place(self):
        kind = self.rng.random()
        if kind < 0.6:
            return self.rng.choice(self.scalars)
        index = self.rng.randrange(4) if kind < 0.85 else self.build.alu("iand", self.recent(), 3)
        return self.build.deref_array(self.rng.choice((self.array, self.spare)), index)

    def emit(self, value):
        """Fold a value into the output, so that no later store hides it."""
        build, offset = self.build, 4 * self.rng.randrange(WORDS)
        earlier = build.alu("imul", build.intrinsic("load_ssbo", 1, offset, align_mul=4), 31)
        build.intrinsic("store_ssbo", build.alu("iadd", earlier, value), 1, offset, align_mul=4)

    def statements(self, count, depth, in_loop):
        for _ in range(count):
            kind = self.rng.random()
            if kind < 0.22 and depth < 3:
                self.branch(depth, in_loop)
            elif kind < 0.32 and depth < 2:
                self.loop(depth)
            elif kind < 0.42 and self.callees:
                target = self.place()
                target = self.build.deref_var(target) if isinstance(target, Variable) else target
                self.build.call(self.rng.choice(self.callees), target, self.value())
            else:
                self.simple()

    def simple(self):
        build, rng, kind = self.build, self.rng, self.rng.randrange(10)
        if kind < 3:
            self.values.append(build.alu(rng.choice(BINARY), self.recent(), self.value()))
        elif kind == 3:
            self.values.append(build.alu("bcsel", self.condition(), self.value(), self.value()))
        elif kind == 4:
            self.values.append(build.load(self.place()))
        elif kind in (5, 6):
            build.store(self.place(), self.value())
        elif kind == 7:
            mixed = build.alu(rng.choice(BINARY), build.load(self.vector).swizzled("wxzy"), self.recent())
            build.store(self.vector, mixed, rng.randrange(1, 16))
            self.values.append(build.value(build.load(self.vector).swizzled(rng.choice("xyzw"))))
        elif kind == 8 and rng.random() < 0.4:
            build.copy(*rng.sample((self.array, self.spare), 2))
        else:
            self.emit(self.recent())

    def arm(self, depth, in_loop):
        """Returns the value that the arm ends with, or None if it ends with a jump."""
        visible = len(self.values)
        self.statements(self.rng.randrange(3), depth + 1, in_loop)
        result = self.value()
        del self.values[visible:]
        if self.rng.random() < 0.25:
            self.build.jump(self.rng.choice(("return", "break", "continue") if in_loop else ("return",)))
            return None
        return result

    def branch(self, depth, in_loop):
        with self.build.if_(self.condition()) as node:
            first = self.arm(depth, in_loop)
        with self.build.else_(node):
            second = self.arm(depth, in_loop)
        results = {body.last: value for body, value in zip(node.bodies, (first, second)) if value}
        if results:
            self.values.append(self.build.phi(results))

    def loop(self, depth):
        build, visible = self.build, len(self.values)
        zero, start, trips = build.const(0), self.recent(), self.rng.randrange(4)
        bound = build.const(trips) if self.rng.random() < 0.7 else build.alu("iand", self.recent(), 3)
        with build.loop() as loop:
            counter, carried = build.phi({loop.before: zero}), build.phi({loop.before: start})
            following = build.alu("iadd", counter, 1)
            mixed = build.alu(self.rng.choice(BINARY), carried, counter)
            with build.if_(build.alu("uge", counter, bound)):
                build.jump("break")
            self.values += [counter, carried]
            self.statements(1 + self.rng.randrange(3), depth + 1, in_loop=True)
        for latch in loop.header.predecessors()[1:]:
            counter.set_source(latch, following)
            carried.set_source(latch, mixed)
        if self.rng.random() < 0.25:
            with build.continue_construct(loop):
                self.emit(counter)
        del self.values[visible:]
        exits = loop.after.predecessors()
        self.values.append(build.phi({block: self.rng.choice((carried, mixed)) for block in exits}))
