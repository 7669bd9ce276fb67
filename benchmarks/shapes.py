"""Programs that stress one dimension each. Every function gives the text of about `size` instructions."""

from collections.abc import Callable

START = "%x = @load_subgroup_id\n%one = load_const (1)\n%c = @elect\n"


def _main(body: str, declarations: str = "") -> str:
    return f"impl main {{\n{declarations}{START}{body}}}\n"


def long_block(size: int) -> str:
    rows = (
        f"%k{i} = load_const ({4 * i})\n%v{i} = @load_ssbo (%one, %k{i})\n@store_ssbo (%v{i}, %x, %k{i})\n"
        for i in range(size // 3)
    )
    return _main("".join(rows))


def long_chain(size: int) -> str:
    opcodes = ("iadd", "imul", "ixor", "umax")
    rows = (f"%v{i + 1} = {opcodes[i % 4]} %v{i}, {'%x' if i % 3 else '%one'}\n" for i in range(size))
    return _main(f"%v0 = mov %x\n{''.join(rows)}@use (%v{size})\n")


def many_uses(size: int) -> str:
    rows = (f"%k{i} = load_const ({i})\n%v{i} = ixor %shared, %k{i}\n@use (%v{i})\n" for i in range(size // 3))
    return _main("%shared = mov %x\n" + "".join(rows))


def many_ifs(size: int) -> str:
    """A third are constant, a third can become selections, and a third must stay."""
    rows = ["%true = load_const (true)\n%v0 = mov %x\n"]
    for i in range(size // 4):
        condition = "%true" if i % 3 == 0 else f"%c{i}"
        effect = f"@use (%v{i})\n" if i % 3 == 2 else ""
        rows.append(f"%c{i} = ult %v{i}, %x\nif {condition} {{\n%a{i} = imul %v{i}, %x\n{effect}}}\n")
        rows.append(f"%v{i + 1} = phi %a{i}, %v{i}\n")
    return _main(f"{''.join(rows)}@use (%v{size // 4})\n")


def deep_nesting(size: int) -> str:
    """Ifs and loops in turn, with ten instructions to a level: the limit on nesting is 1,000."""
    depth = size // 10
    rows = ["%p = deref_var &total\n@store_deref (%p, %x)\n"]
    for i in range(depth):
        rows.append(
            f"%a{i} = @load_deref (%p)\n%b{i} = imul %a{i}, %x\n%d{i} = ixor %b{i}, %one\n@store_deref (%p, %d{i})\n"
        )
        rows.append(f"@use (%d{i})\n%c{i} = ult %d{i}, %x\n" + (f"if %c{i} {{\n" if i % 2 else "loop {\n"))
    rows += ["}\n" if i % 2 else f"%e{i} = @elect\nif %e{i} {{\nbreak\n}}\n}}\n" for i in reversed(range(depth))]
    return _main("".join(rows), "decl_var uint total\n")


def nested_loops(size: int) -> str:
    """Counted loops that go round once each, so that all can be unrolled and the result is no larger."""
    depth = size // 10
    rows = ["%zero = load_const (0)\n"]
    for i in range(depth):
        rows.append(f"loop {{\n%i{i} = phi %zero, %n{i}\n%c{i} = uge %i{i}, %one\nif %c{i} {{\nbreak\n}}\n")
        rows.append(f"%a{i} = iadd %i{i}, %x\n%b{i} = imul %a{i}, %x\n@use (%b{i})\n")
    rows += [f"@use (%a{i})\n%n{i} = iadd %i{i}, %one\n}}\n" for i in reversed(range(depth))]
    return _main("".join(rows))


def many_variables(size: int) -> str:
    """Each is set under an `if` of its own, and all are read at the end."""
    count = size // 5
    sets = (
        f"%p{i} = deref_var &v{i}\n@store_deref (%p{i}, %one)\n"
        f"%c{i} = @elect\nif %c{i} {{\n@store_deref (%p{i}, %x)\n}}\n"
        for i in range(count)
    )
    reads = (f"%r{i} = @load_deref (%p{i})\n@use (%r{i})\n" for i in range(count))
    return _main("".join([*sets, *reads]), "".join(f"decl_var uint v{i}\n" for i in range(count)))


def many_phis(size: int) -> str:
    count = size // 3
    phis = "".join(f"%p{i} = phi %x, %n{(i + 1) % count}\n" for i in range(count))
    steps = "".join(f"%n{i} = iadd %p{i}, %one\n@use (%n{i})\n" for i in range(count))
    return _main(f"loop {{\n{phis}{steps}%done = @elect\nif %done {{\nbreak\n}}\n}}\n")


def many_calls(size: int) -> str:
    """Half the calls go to one function, and half down a chain."""
    count = size // 8
    load = "%a = @load_param (param_idx=0)\n%b = ineg %a\n"
    chain = "".join(f"impl f{i + 1} {{\n{load}call f{i} %b\n}}\n" for i in range(count))
    leaf = f"impl f0 {{\n{load}%c = @elect\nif %c {{\nreturn\n}}\n@use (%b)\n}}\n"
    return leaf + chain + _main("call f0 %x\n" * count + f"call f{count} %x\n")


def many_returns(size: int) -> str:
    rows = (
        f"%v{i + 1} = imul %v{i}, %x\n%c{i} = ult %v{i + 1}, %x\nif %c{i} {{\nreturn\n}}\n@use (%v{i})\n"
        for i in range(size // 4)
    )
    return _main("%v0 = mov %x\n" + "".join(rows))


SHAPES: dict[str, Callable[[int], str]] = {
    shape.__name__.replace("_", "-"): shape
    for shape in (
        long_block, long_chain, many_uses, many_ifs, deep_nesting, nested_loops, many_variables, many_phis,
        many_calls, many_returns,
    )
}  # fmt: skip
