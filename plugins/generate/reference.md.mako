<%!
    import re

    TITLES = {"core": "Portable", "vendor": "Vendor"}
    OPCODE_TRAITS = ("commutative", "associative", "approximate", "convergent", "is_move", "is_boolean_select", "retired")
    INTRINSIC_TRAITS = ("system_value", "can_eliminate", "can_reorder", "speculatable", "convergent", "barrier", "derivative", "retired")
    TEXTURE_TRAITS = ("sampler", "derivatives", "integer_coordinates", "gathers")
    H2 = "##"  # which would start a comment here

    def words(names):
        return ", ".join(name.removeprefix("is_").replace("_", " ") for name in names)

    def access(op):
        shape = op.access_shape
        return [f"{shape.kind} by {shape.addressing}"] if shape else []

    def cell(text):
        return re.sub(r"([\\|*<\[`])", r"\\\1", " ".join(text.split()))
%>\
<!-- Written by `nir-gen reference`. Change the operation's declaration, not this file. -->

# Operations

Each has a builder method of its name: `b.fadd(x, y)`, `b.load_ubo(buffer, offset, align_mul=4)`.
Vendor operations have a signature but no semantics.

| Notation | Meaning |
|---|---|
| `float`, `float32`, `float32x3` | An unsized type, a sized one, and one with a fixed component count. All the unsized operands of an instruction share a size. |
| `x`, `x[4]`, `x[n]`, `x[any]` | One component; four; as many as the instruction moves; any number. |
| approximate | Hardware may differ from nirkit's result in the last bits. |
| can eliminate | It has no effect but its result. |
| can reorder | It also gives the same result wherever it runs. |
| load by bytes | Its `access_shape`: the kind of access, and what says where. |
| speculatable | It cannot fault, so it may run where it would not have. |
| convergent | It depends on other invocations, so it must not cross control flow. |
| retired | Only releases before Mesa 26.2 have it. |
% for owner, table in owned.items():
% if table.opcodes:

${H2} ${TITLES.get(owner) or cell(owner)} opcodes

| Opcode | Inputs | Output | Traits | Meaning |
|---|---|---|---|---|
% for op in table.opcodes:
| `${op.name}` | ${", ".join(map(str, op.inputs))} | ${op.output} | ${words(flags(op, OPCODE_TRAITS))} | ${cell(op.doc)}${f" Undefined: {cell(op.undefined)}" if op.undefined else ""} |
% endfor
% endif
% if table.intrinsics:

${H2} ${TITLES.get(owner) or cell(owner)} intrinsics

| Intrinsic | Sources | Result | Indices | Traits | Meaning |
|---|---|---|---|---|---|
% for op in table.intrinsics:
<% result = op.result and f"`x{width(op.result.components)}`" + (f" of {' or '.join(map(str, op.result.bits))} bits" if op.result.bits else "") %>\
| `@${op.name}` | ${", ".join(f"`{source.name}{width(source.components)}`" for source in op.sources)} | ${result or ""} | \
${", ".join(index.name for index in op.indices)} | ${words([*access(op), *flags(op, INTRINSIC_TRAITS)])} | ${cell(op.doc)} |
% endfor
% endif
% endfor

${H2} Texture operations

| Operation | May also take | Result | Traits | Meaning |
|---|---|---|---|---|
% for op in textures:
| `${op.name}` | ${", ".join(op.allows)} | ${op.components or "any"}${f" ({op.result})" if op.result else ""} | ${words(flags(op, TEXTURE_TRAITS))} | ${cell(op.doc)} |
% endfor

| Source | Type | Components | Meaning |
|---|---|---|---|
% for source in texture_sources:
| `${source.name}` | ${source.type} | ${source.components or "any"} | ${cell(source.doc)} |
% endfor

${H2} Indices

| Index | Default | Meaning |
|---|---|---|
% for index in indices:
| `${index.name}` | ${"all components" if index.name == "write_mask" else "not printed" if index.default is None else f"`{index.default}`"} | ${cell(index.doc)} |
% endfor
