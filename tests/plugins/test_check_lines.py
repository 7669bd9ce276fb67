"""The directives of `.nir` tests."""

import pytest
from commands import ROOT

from nirkit import NirError
from nirkit.plugins.library import catalog_of
from nirkit.plugins.testing.nir_test import read_test, run_test

SHADER = "%x = @load_base_instance\n%y = iadd %x, %x\n%unused = ineg %y\n%z = imul %y, %x\n@use (%z)\n"


def run(directives, passes="dce", shader=SHADER, **options):
    catalog = catalog_of([ROOT / "tests/support/planted.py"])
    return run_test(read_test(f"// passes: {passes}\n{shader}{directives}\n"), "t.nir", catalog, **options)


@pytest.mark.parametrize(
    "directives",
    [
        "// CHECK: [[Y:%[0-9]+]] = iadd [[X:%[0-9]+]]\n// CHECK-NEXT: imul [[Y]], [[X]]",
        "// CHECK-DAG: imul\n// CHECK-DAG: iadd",
        "// CHECK-NOT: ineg",
        "// COM: CHECK: ineg\n// CHECK: imul",
    ],
)
def test_true_lines_pass(directives):
    assert any("imul" in line for line in run(directives))


@pytest.mark.parametrize(
    ("directives", "message"),
    [
        ("// CHECK: ineg", "t.nir:7: .*ineg"),
        ("//CHECK: imul\n//CHECK: iadd", "t.nir:8: .*iadd"),
        ("// CHECK: load_base_instance\n// CHECK-NEXT: imul", "t.nir:8: "),
        ("// CHECK-NOT: imul", "excluded string"),
        ("// CHECK: [[Y:%[0-9]+]] = iadd\n// CHECK: @use ([[Y]])", "t.nir:8: "),
        ("@use (%x)  // CHECK: ineg", "t.nir:7: "),
        ("// CHECK-NXT: ineg", "t.nir:7:4: error: expected CHECK:"),
        ("// CHECK_NOT: imul", "t.nir:7:4: error: expected CHECK:"),
        ("// CHECK ineg", "and a colon"),
        ("// CHECK: {{(}}", "Malformed regex"),
        ("// verify: off", "and the reason"),
    ],
)
def test_false_or_faulty_lines_fail(directives, message):
    with pytest.raises(NirError, match=message):
        run(directives)


def test_check_lines_alone_make_a_test():
    assert read_test(f"{SHADER}// CHECK: ineg\n")
    assert not read_test(SHADER)


def test_refused_input_does_not_satisfy_check_not():
    with pytest.raises(NirError, match="%missing"):
        run("// CHECK-NOT: ineg", shader="@use (%missing)\n")


def test_the_comparison_can_be_turned_off_with_a_reason():
    wrong = "miscompile{old=iadd,new=isub}"
    with pytest.raises(NirError, match="changed what the shader does"):
        run("// CHECK: isub", wrong)
    assert run("// verify: off, it is meant to differ\n// CHECK: isub", wrong)


def test_strictly_valid_input_must_stay_so():
    shader = "%x = @load_subgroup_id\n%h = u2u16 %x\n%m = bit_count %h\n@use (%m)\n"
    passes, off = "miscompile{old=bit_count,new=ufind_msb}", "// verify: off, only validity counts"
    assert run(off, passes, shader)
    with pytest.raises(NirError, match="Mesa would accept the input, but not the output"):
        run(off, passes, shader, strict=True)
