"""Pass traces, as NIR_DEBUG=print logs them. `TRACE` is small, and its last step is wrong."""

import lzma
from pathlib import Path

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


def dump(title, constant=2, opcode="ushr"):
    return _DUMP.format(title=title, constant=constant, opcode=opcode)


def driver_log(name):
    """What a driver of Mesa 25.2 printed for shaders of this project's."""
    return lzma.decompress((Path(__file__).parent / f"logs/{name}.log.xz").read_bytes()).decode()


def real_log(name):
    """Of RADV: `linked` has two stages, and `calls` a function."""
    return driver_log(f"radv-{name}")


TRACE = dump("spirv_to_nir", 4, "udiv") + dump("nir_opt_algebraic") + dump("nir_opt_wrong", 2, "ishr")
