"""What matching proves without the solver. Beside each rewrite stands a near miss, which it must not prove."""

import subprocess
import sys

import pytest
from commands import ROOT
from pairs import OUT, verdict

import nirkit

KEPT = " // preserve:sz,inf,nan"
BUFFERS = """shader: MESA_SHADER_COMPUTE
decl_var ssbo INTERP_MODE_NONE restrict uint a (~0, 0, 0)
decl_var ssbo INTERP_MODE_NONE restrict uint b (~0, 0, 1)
decl_function main () (entrypoint)
impl main {
"""


ONE = "%one = load_const (1.0);"
REWRITES = {
    "a change under a regrouped sum": (
        ONE + "%m = fmul %x, %one;%u = ffloor %m;%w = ffloor %y;%p = fmul %u, %v.z;%r = fadd %p, %w",
        "%u = ffloor %x;%w = ffloor %y;%r = ffma %v.z, %u, %w",
        "%u = ffloor %x;%w = ffloor %y;%r = ffma %v.z, %w, %u",
    ),
    "a reciprocal root": (
        "%s = fsqrt %x;%r = fdiv %y, %s",
        "%s = frsq %x;%r = fmul %y, %s",
        "%s = frcp %x;%r = fmul %y, %s",
    ),
    "an unordered comparison": (
        f"%c = flt %x, %y{KEPT};%d = inot %c;%r = b2f32 %d",
        f"%c = fgeu %x, %y{KEPT};%r = b2f32 %c",
        f"%c = fge %x, %y{KEPT};%r = b2f32 %c",
    ),
    "a signed modulus": (
        "%k = load_const (16);%r = imod %n, %k",
        "%k = load_const (15);%r = iand %n, %k",
        "%k = load_const (16);%r = irem %n, %k",
    ),
    "a modulus by the top bit": (
        "%k = load_const (0x80000000);%r = umod %n, %k",
        "%k = load_const (0x7fffffff);%r = iand %n, %k",
        "%k = load_const (0x80000000);%r = imod %n, %k",
    ),
    "a quotient": (
        "%r = udiv %n, %four",
        "%k = load_const (2);%r = ushr %n, %k",
        "%k = load_const (2);%r = ishr %n, %k",
    ),
    "zero for an undefined operand": (
        "32 %u = undefined;%m = iand %u, %four;%r = ixor %m, %n",
        "%r = ixor %zero, %n",
        "32 %r = undefined",
    ),
}


def status(before, after):
    return verdict(before + OUT, after + OUT, solve=False).status


@pytest.mark.parametrize("name", REWRITES)
def test_a_rewrite_is_proved_and_its_near_miss_is_not(name):
    before, after, miss = REWRITES[name]
    assert status(before, after) == "proved"
    assert status(before, miss) != "proved"


LARGE = "%k = load_const (16777216.0);%h = load_const (0.5);%a = fabs %x;%b = fmax %a, %k;"
WRONG = {
    "a fraction that cancels": (
        LARGE + "%f = ffract %b;%r = fadd %f, %h",
        LARGE + "%f = ffloor %b;%s = fadd %b, %h;%r = fsub %s, %f",
    ),
    "a new division under an absolute value": ("%r = fabs %x", "%q = fdiv %zero, %y;%t = fadd %q, %x;%r = fabs %t"),
    "a root that is squared": ("%r = fadd %x, %y", "%s = fsqrt %x;%r = ffma %s, %s, %y"),
    "a new factor of zero": ("%r = fadd %x, %v.z", "%t = ffma %y, %zero, %x;%r = fadd %t, %v.z"),
    "a NaN that is no longer kept": (f"%r = fabs %x{KEPT}", f"%t = fneg %x;%r = fabs %t{KEPT}"),
    "two undefined Booleans": (
        "%r = load_const (1.0)",
        "1 %u = undefined;1 %w = undefined;%t = load_const (true);%c = bcsel %u, %w, %t;%r = b2f32 %c",
    ),
}


@pytest.mark.parametrize("name", WRONG)
def test_what_only_looks_the_same_is_not_proved(name):
    assert status(*WRONG[name]) != "proved"


@pytest.mark.parametrize(
    "body",
    [
        "%r = frsq! %x",
        "%t = fneg! %x;%r = fabs! %t",
        "%t = fsub! %zero, %x;%r = fabs! %t",
        "%a = fabs! %x;%b = fabs! %y;%r = fmul! %a, %b",
        "%f = ffloor! %x;%r = fsub! %x, %f",
    ],
)
def test_a_step_may_make_everything_exact(body):
    assert status(body.replace("!", ""), body) == "proved"


def test_only_the_original_may_pick_a_value_for_what_is_undefined():
    assert status("%r = ixor %zero, %n", "32 %u = undefined;%r = ixor %u, %n") != "proved"


def test_an_exact_reciprocal_root_is_not_two_steps():
    assert status("%s = fsqrt! %x;%r = frcp! %s", "%r = frsq! %x") != "proved"


def test_a_long_conjunction_may_lose_its_branches():
    tests = [f"%k{n} = load_const ({n}.0);%t{n} = flt %v.{'xyzw'[n % 4]}, %k{n}" for n in range(12)]
    joins = [f"%c{n} = iand {'%t0' if n == 1 else f'%c{n - 1}'}, %t{n}" for n in range(1, 12)]
    start = ";".join([*tests, *joins, "%e = ieq %n, %zero;"])
    before = start + "%all = bcsel %c11, %e, %c11;%r = bcsel %all, %x, %y"
    assert status(before, start + "%all = iand %c11, %e;%r = bcsel %all, %x, %y") == "proved"
    assert status(before, start + "%all = iand %c10, %e;%r = bcsel %all, %x, %y") != "proved"


def compared(text, old, new):
    """The verdicts on a shader beside its optimized self, and beside that with one change."""
    optimized = str(nirkit.optimize(text))
    assert old in optimized
    return [nirkit.compare(text, after, solve=False).status for after in (optimized, optimized.replace(old, new))]


def test_an_initializer_whose_type_is_not_shown_must_stay():
    text = """shader: MESA_SHADER_VERTEX
        decl_var shader_out INTERP_MODE_NONE none Block block (VARYING_SLOT_VAR0, 0, 0) = null
        decl_function main () (entrypoint)
        impl main {
        %block = deref_var &block
        %a = deref_struct &%block->a (shader_out float)
        %one = load_const (1.0)
        @store_deref (%a, %one)
        }"""
    same, changed = compared(text, " = null", "")
    assert same == "proved" and changed != "proved"


def test_an_image_is_as_coherent_through_a_cast():
    text = """shader: MESA_SHADER_COMPUTE
        decl_var image INTERP_MODE_NONE coherent r32_uint uimage2D picture (~0, 0, 0)
        decl_function main () (entrypoint)
        impl main {
        %picture = deref_var &picture
        32 %cast = deref_cast (uimage2D *)%picture (image uimage2D) (ptr_stride=0, align_mul=0, align_offset=0)
        %zero = load_const (0)
        %at = load_const (1, 2, 0, 0)
        @image_deref_store (%cast, %at, %zero, %at, %zero) (image_dim=2D, src_type=uint32)
        }"""
    same, changed = compared(text, "coherent", "none")
    assert same == "proved" and changed != "proved"


def test_a_ray_query_counts_only_through_what_is_read_from_it():
    def asking(*steps):
        start = "decl_var uint64_t query;decl_var uint64_t idle;%query = deref_var &query;%idle = deref_var &idle;"
        return start + "".join(steps) + "1 %more = @rq_proceed (%query);%r = bcsel %more, %x, %y"

    stop, confirm = "@rq_terminate (%query);", "@rq_confirm_intersection (%query);"
    assert status(asking(stop, "@rq_terminate (%idle);"), asking(stop)) == "proved"
    assert status(asking(stop), asking()) != "proved"
    assert status(asking(stop, confirm), asking(confirm, stop)) != "proved"


@pytest.mark.parametrize("size", ["32", "32x2"])
def test_a_heap_is_read_as_any_type(size):
    text = """shader: MESA_SHADER_COMPUTE
        decl_var resource_heap INTERP_MODE_NONE restrict void heap
        decl_function main () (entrypoint)
        impl main {
        SIZE %heap = deref_var &heap (resource_heap void)
        SIZE %words = deref_cast (uint[] *)%heap (resource_heap uint[]) (ptr_stride=4, align_mul=0, align_offset=0)
        SIZE %start = deref_array &(*%words)[8] (resource_heap uint)
        SIZE %all = deref_cast (uvec3[] *)%start (resource_heap uvec3[]) (ptr_stride=16, align_mul=0, align_offset=0)
        %two = load_const (2)
        SIZE %one = deref_array &(*%all)[%two] (resource_heap uvec3)
        32x3 %buffer = @load_buffer_ptr_deref (%one) (access=none, resource_type=RW-SSBO)
        32x3 %word = deref_cast (uint *)%buffer (ssbo uint) (ptr_stride=0, align_mul=0, align_offset=0)
        @store_deref (%word, %two)
        }""".replace("SIZE", size)
    for old, new in (("ptr_stride=16", "ptr_stride=32"), ("[2]", "[3]"), ("[8]", "[9]")):
        same, changed = compared(text, old, new)
        assert same == "proved" and changed != "proved"


def test_a_buffer_that_is_picked_as_it_runs_may_be_one_that_is_restricted():
    start = BUFFERS + "%zero = load_const (0)\n%id = @load_subgroup_id\n"
    load = "32 %old = @load_ssbo (%zero, %zero)\n"
    store = "@store_ssbo (%id, %id, %zero)\n"
    end = "%one = load_const (1)\n@store_ssbo (%old, %one, %zero)\n}"
    before = start + load + store + end
    assert nirkit.compare(before, before, solve=False).status == "proved"
    assert nirkit.compare(before, start + store + load + end, solve=False).status != "proved"


def test_a_proof_by_matching_loads_neither_the_interpreter_nor_z3():
    program = "import sys, nirkit.cli.opt as opt; opt.main(sys.argv[1:]); print(*sys.modules)"
    flags = [ROOT / "examples/early-return.nir", "--passes=inline", "--verify"]
    done = subprocess.run([sys.executable, "-c", program, *flags], capture_output=True, text=True, check=True)
    assert "proved" in done.stderr
    assert not [name for name in done.stdout.split() if name == "z3" or ".interp" in name]
