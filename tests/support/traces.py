"""A small pass trace, as NIR_DEBUG=print logs one. Its last step is wrong."""

_DUMP = """{title}
shader: MESA_SHADER_COMPUTE
name: scale
workgroup_size: 4, 1, 1
decl_function main () (entrypoint)
impl main {{
    32 %0 = load_const (0x00000000)
    32 %1 = @load_ssbo (%0, %0) (access=none, align_mul=4, align_offset=0)
    32 %2 = load_const ({constant})
    32 %3 = {opcode} %1, %2
    @store_ssbo (%3, %0, %0) (wrmask=x, access=none, align_mul=4, align_offset=0)
}}
"""
_STEPS = [("spirv_to_nir", 4, "udiv"), ("nir_opt_algebraic", 2, "ushr"), ("nir_opt_wrong", 2, "ishr")]
TRACE = "".join(_DUMP.format(title=title, constant=constant, opcode=opcode) for title, constant, opcode in _STEPS)
