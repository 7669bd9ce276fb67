"""What the author of a pass allows it to change: the resources that it adds, and the last digits of floats."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.semantics.verify.compare import Verifier, explained
from nirkit.semantics.verify.verdict import Verdict


class Exemptions(NamedTuple):
    ignored: tuple[str, ...] = ()  # variables, by name or as SET.BINDING
    tolerance: float = 0.0

    def compare(self, before: Shader, after: Shader, runs: int) -> Verdict:
        """Raises `NirError` if what is compared depends on something that is to be ignored."""
        before, after = self.applied_to(before), self.applied_to(after)
        # The solver knows no tolerance, and would only look for inputs that are beyond any.
        verifier = Verifier(runs=runs, solve=not self.tolerance, tolerance=self.tolerance)
        verdict = explained(verifier.compare(before, after), before, after)
        notes = [f"but for {', '.join(self.ignored)}"] if self.ignored else []
        if self.tolerance and verdict.status != "proved":
            notes.append(f"with a tolerance of {self.tolerance:g}")
        return replace(verdict, notes=(*verdict.notes, *notes))

    def applied_to(self, shader: Shader) -> Shader:
        """A copy that writes nothing to what is ignored."""
        if not self.ignored:
            return shader
        shader = clone_shader(shader)
        while idle := [instr for instr in self._accesses(shader) if not instr.uses]:
            for instr in idle:
                _remove_with_its_operands(instr)
        if needed := next(self._accesses(shader), None):
            message = "this reads a resource that is to be ignored, but other results depend on it"
            raise NirError(shader.source.diagnostic(message, shader.span(needed)))
        return shader

    def _accesses(self, shader: Shader) -> Iterator[IntrinsicCall]:
        for function in shader.defined_functions():
            for call in function.instructions_of(IntrinsicCall):
                target = call.access_shape and (call.source_for("deref") or call.source_for("resource"))
                if target and not _names_of(target.value).isdisjoint(self.ignored):
                    yield call


def _names_of(pointer: Instr) -> set[str]:
    """Of the resource that it points into."""
    while True:
        if isinstance(pointer, Deref) and (variable := pointer.variable):
            is_bound = variable.binding is not None
            return {variable.name, f"{variable.descriptor_set or 0}.{variable.binding}" if is_bound else variable.name}
        if isinstance(pointer, IntrinsicCall) and pointer.opcode == "vulkan_resource_index":
            return {f"{pointer.number('desc_set')}.{pointer.number('binding')}"}
        is_copy = isinstance(pointer, Alu) and (pointer.opcode == "mov" or pointer.opcode.startswith("vec"))
        if not (is_copy or isinstance(pointer, Deref) or pointer.opcode == "load_vulkan_descriptor"):
            return set()
        pointer = pointer.sources[0].value


def _remove_with_its_operands(instr: Instr) -> None:
    pending = [instr]
    while pending:
        if not (instr := pending.pop()).removed:
            operands = [use.value for use in instr.sources]
            instr.remove()
            pending += [value for value in operands if value.can_eliminate and not value.uses]
