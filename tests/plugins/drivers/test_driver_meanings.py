"""Each vendor operation beside the portable code that it stands for, and beside a near miss."""

import pytest
from commands import command
from log_steps import dump_of, verdict_on

START = (
    "%0 = load_const (0);%1 = load_const (1);%2 = load_const (2);%4 = load_const (4);%8 = load_const (8);"
    "%16 = load_const (16);32x4 %v = @load_ssbo (%0, %0);%x = mov %v.x;%y = mov %v.y;%i = iand %y, %1;"
    "%bytes = imul %i, %4;64 %p = @load_push_constant (%0);32x2 %halves = unpack_64_2x32 %p;"
    "%wide = u2u64 %bytes;%q = iadd %p, %wide;%lane = @load_subgroup_invocation;"
)
END = ";@store_ssbo (%r, %2, %0)"
ADD = "(atomic_op=iadd)"

# The portable code; the vendor's; and what the near miss has in place of what.
ROWS = [
    ("32 %r = @load_global (%q)", "32 %r = @load_global_amd (%p, %bytes) (base=0)", "base=0", "base=4"),
    ("@store_global (%x, %q);%r = mov %x", "@store_global_amd (%x, %p, %bytes) (base=0);%r = mov %x", "%bytes", "%0"),
    (f"32 %r = @global_atomic (%q, %x) {ADD}", f"32 %r = @global_atomic_amd (%p, %x, %bytes) {ADD}", "iadd", "ior"),
    (
        "@store_shared (%x, %4);@store_shared (%y, %8);32 %r = @load_shared (%8)",
        "%xy = vec2 %x, %y;@store_shared2_amd (%xy, %0) (offset0=1, offset1=2);32 %r = @load_shared (%8)",
        "offset0=1, offset1=2",
        "offset0=2, offset1=1",
    ),
    (
        "@store_shared (%v, %0);%r = mov %v.w",
        "@store_shared (%v, %0);32x2 %two = @load_shared2_amd (%4) (offset0=0, offset1=2);%r = mov %two.y",
        "offset1=2",
        "offset1=1",
    ),
    (
        "%bit = ishl %1, %lane;%below = isub %bit, %1;%m = iand %x, %below;%n = bit_count %m;%r = iadd %n, %y",
        "32 %r = @mbcnt_amd (%x, %y)",
        "%x, %y",
        "%x, %0",
    ),
    (
        "%n = extract_u8 %x, %1;%b = ult %lane, %n;%r = b2i32 %b",
        "1 %b = @is_subgroup_invocation_lt_amd (%x) (base=8);%r = b2i32 %b",
        "base=8",
        "base=0",
    ),
    (
        "%from = ixor %lane, %1;32 %r = @shuffle (%lane, %from)",
        "%lo = load_const (0x67452301);%hi = load_const (0xefcdab89);32 %r = @lane_permute_16_amd (%lane, %lo, %hi)",
        "0x67452301",
        "0x76543210",
    ),
    (
        "%a = ushr %y, %8;%c = load_const (24);%b = ishl %x, %c;%r = ior %a, %b",
        "%r = alignbyte_amd %x, %y, %1",
        "%x, %y",
        "%y, %x",
    ),
    ("32 %r = @load_ssbo (%1, %bytes)", "32 %r = @load_ssbo_ir3 (%1, %bytes, %i) (base=0)", "%i)", "%bytes)"),
    ("@store_ssbo (%x, %1, %bytes);%r = mov %y", "@store_ssbo_ir3 (%x, %1, %0, %i) (base=0);%r = mov %y", "=0", "=1"),
    (f"32 %r = @ssbo_atomic (%1, %4, %x) {ADD}", f"32 %r = @ssbo_atomic_ir3 (%1, %4, %x, %1) {ADD}", "%1)", "%4)"),
    ("32 %r = @load_global (%q)", "32 %r = @load_global_ir3 (%halves, %i)", "%i)", "%bytes)"),
    ("@store_global (%x, %q);%r = mov %y", "@store_global_ir3 (%x, %halves, %i);%r = mov %y", "%i)", "%bytes)"),
    (
        "%r = mov %x",
        "1 %s = @preamble_start_ir3;if %s {;@store_const_ir3 (%v) (base=4);@preamble_end_ir3;};"
        "32 %r = @load_const_ir3 (%0) (base=4)",
        "(%0)",
        "(%1)",
    ),
    (
        "%at = iadd %bytes, %16;32 %r = @load_ubo (%1, %at)",
        "@copy_ubo_to_uniform_ir3 (%1, %1) (base=8, range=1);@prefetch_ubo_ir3 (%1);"
        "32 %r = @load_const_ir3 (%i) (base=8)",
        "(%1, %1)",
        "(%1, %0)",
    ),
]

# These have no portable form, so the original has them too.
OWN = [
    (
        "32 %s = @load_hs_patch_stride_ir3;%r = imul24 %s, %4",
        "32 %s = @load_hs_patch_stride_ir3;%r = ishl %s, %2",
        "%s, %2",
        "%s, %1",
    ),
    ("32x2 %t = @load_smem_amd (%p, %0);%r = mov %t.y", "32 %r = @load_smem_amd (%p, %4)", "%4", "%8"),
    ("32 %r = @load_shared_ir3 (%4) (base=4)", "32 %r = @load_shared_ir3 (%0) (base=8)", "base=8", "base=4"),
    (
        "@store_shared_ir3 (%x, %4) (base=4);%r = mov %y",
        "@store_shared_ir3 (%x, %0) (base=8);%r = mov %y",
        "base=8",
        "base=4",
    ),
    (
        "%n = iadd %1, %1;32 %b = @bindless_resource_ir3 (%n) (desc_set=1);32 %r = @load_ubo (%b, %0)",
        "32 %b = @bindless_resource_ir3 (%2) (desc_set=1);32 %r = @load_ubo (%b, %0)",
        "desc_set=1",
        "desc_set=0",
    ),
    (
        "%n = iadd %1, %1;64 %t = @load_const_buf_base_addr_lvp (%n);32 %r = @load_ubo (%t, %0)",
        "64 %t = @load_const_buf_base_addr_lvp (%2);32 %r = @load_ubo (%t, %0)",
        "(%2)",
        "(%1)",
    ),
    (
        "32 %r = @load_buffer_amd (%v, %4, %0, %x) (base=4, mem_modes=shader_in)",
        "32 %r = @load_buffer_amd (%v, %0, %8, %x) (base=0, mem_modes=shader_in)",
        "%x)",
        "%y)",
    ),
]


@pytest.mark.parametrize(("before", "after", "right", "wrong"), ROWS + OWN)
def test_a_meaning_and_its_near_miss(before, after, right, wrong):
    stage = "VERTEX" if "shader_in" in after or "shared_ir3" in after else "COMPUTE"
    head = "workgroup_size: 32, 1, 1;subgroup_size: 32" if "lane" in before else ""
    end = ";%at = imul %lane, %4;@store_ssbo (%r, %2, %at)" if head else END

    def status(body):
        return verdict_on("a_pass", START + before + end, START + body + end, stage, head).status

    assert right in after
    assert status(after) in ("proved", "equal")
    assert status(after.replace(right, wrong)) == "differs"


STORE = "@store_ssbo (%x, %2, %0);"
PREAMBLE = "1 %s = @preamble_start_ir3;if %s {{;{}@preamble_end_ir3;}};"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (STORE, "1 %e = @elect_any_ir3;if %e {;" + STORE + "}"),
        (PREAMBLE.format("") + STORE, PREAMBLE.format(STORE)),
        (PREAMBLE.format("") + "%r = mov %1" + END, PREAMBLE.format("") + "%r = b2i32 %s" + END),
        (PREAMBLE.format("") + STORE, PREAMBLE.format("").replace("@preamble_end_ir3;", "") + STORE),
    ],
)
def test_only_a_real_preamble_counts_as_run_by_every_invocation(before, after):
    assert verdict_on("a_pass", START + before, START + after).status != "proved"


PLUGIN = """
from nirkit import Convention, Driver, hookimpl

@hookimpl
def nirkit_meanings():
    return [Driver("Acme", "acme_", conventions=(Convention("its own reason", lambda *step: "acme_x" in step[2]),))]
"""


@pytest.mark.parametrize(("title", "reason"), [("acme_x", "its own reason"), ("nir_lower_blend", "takes over work")])
def test_a_plugins_driver_is_picked_and_has_the_common_conventions(tmp_path, title, reason):
    (tmp_path / "acme.py").write_text(PLUGIN)
    (tmp_path / "acme.log").write_text(dump_of("acme_start", START + STORE) + dump_of(title, START))
    done = command("nir-verify", "--load-plugin", tmp_path / "acme.py", tmp_path / "acme.log")
    assert reason in done.stderr
