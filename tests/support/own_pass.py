"""A pass as its author writes it: right with `ushr`, and wrong with `ishr`."""

SHADER = """\
shader: MESA_SHADER_COMPUTE
workgroup_size: 1, 1, 1
impl main {
    %zero = load_const (0)
    %two = load_const (2)
    32 %word = @load_ssbo (%zero, %zero) (align_mul=4)
    %half = udiv %word, %two
    @store_ssbo (%half, %zero, %zero) (wrmask=x, align_mul=4)
}
"""
PASS = '''\
from nirkit import Builder, function_pass, hookimpl

@function_pass("halve")
def halve(func):
    """Shift, where the shader divides by two."""
    for division in func.instructions("udiv"):
        division.replace_with(Builder(before=division).alu(OPCODE, division.sources[0], 1))

@hookimpl
def nirkit_passes():
    return [halve]
'''


def write_pass(folder, opcode):
    (folder / "halve.py").write_text(PASS.replace("OPCODE", repr(opcode)))
    return folder / "halve.py"
