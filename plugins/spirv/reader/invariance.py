"""Marking what feeds an invariant output, or a `precise` result, as `no-rewrite`.

Two shaders that compute an invariant output alike must get the same bits from a driver, also if only one of them went
through nirkit. So no pass may touch that arithmetic, not even by an exact rule: the driver would see other operations.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable

from nirkit import Alu, AluFlag, Call, Deref, Function, Instr, IntrinsicCall, Mode, Shader, Variable, VariableFlag


def seal(shader: Shader, precise: Iterable[Instr]) -> None:
    seeds = list(precise)
    if any(map(_is_invariant, shader.variables)):
        stores = [store for function in shader.functions for store in function.instructions("store_deref")]
        seeds += [store for store in stores if _may_be_invariant(store.sources[0].value)]
        seeds += [node.condition.value for function in shader.functions for node in function.ifs()]
    if not seeds:
        return
    for instr in _feeding(shader, seeds):
        if isinstance(instr, Alu) and not instr.is_move and (instr.op.on_floats or instr.origins):
            instr.set_flags(instr.flags | {AluFlag.NO_REWRITE})


def _is_invariant(variable: Variable) -> bool:
    of_members = [flag for member in variable.type.innermost.members or () for flag in member.flags]
    return variable.mode == Mode.SHADER_OUT and VariableFlag.INVARIANT in (*variable.flags, *of_members)


def _may_be_invariant(deref: Instr) -> bool:
    if not isinstance(deref, Deref) or deref.modes != (Mode.SHADER_OUT,):
        return False
    root, *steps = deref.path()
    members = [step.parent.type.member(step.member) for step in steps if step.parent and step.kind == "struct"]
    of_members = [flag for member in members if member for flag in member.flags]
    return root.variable is None or VariableFlag.INVARIANT in (*root.variable.flags, *of_members)


def _memory_of(deref: Instr) -> Hashable:
    """What a pointer points into: a variable, a parameter, or for any other just its kind of memory."""
    while isinstance(deref, Deref) and deref.parent:
        deref = deref.parent
    if not isinstance(deref, Deref):
        return deref
    if deref.variable:
        return deref.variable
    address = deref.sources[0].value
    return _parameter(address) or deref.modes


def _parameter(value: Instr) -> tuple[Function, int] | None:
    if isinstance(value, IntrinsicCall) and value.opcode == "load_param":
        return value.function, value.number("param_idx")
    return None


def _feeding(shader: Shader, seeds: list[Instr]) -> list[Instr]:
    """The instructions that the seeds depend on, through values, memory and calls. Order and members are ignored."""
    needs: defaultdict[Hashable, list[Hashable]] = defaultdict(list)
    for function in shader.functions:
        for instr in function.instructions():
            needs[instr] += [use.value for use in instr.sources]
            if parameter := _parameter(instr):
                needs[instr].append(parameter)
            elif instr.opcode == "load_deref":
                needs[instr].append(_memory_of(instr.sources[0].value))
            elif instr.opcode in ("store_deref", "copy_deref"):
                target, source = (use.value for use in instr.sources)
                needs[_memory_of(target)] += [instr, _memory_of(source)]
            elif isinstance(instr, Call):
                for position, use in enumerate(instr.arguments):
                    passed = _memory_of(use.value)
                    needs[instr.callee, position] += [use.value, passed]
                    if isinstance(use.value, Deref):  # the callee may store through it
                        needs[passed].append((instr.callee, position))
    reached: set[Hashable] = set(seeds)
    pending = list(reached)
    while pending:
        fresh = set(needs[pending.pop()]) - reached
        reached |= fresh
        pending += fresh
    return [item for item in reached if isinstance(item, Instr)]
