import inspect
import keyword
import re
import subprocess

import pytest
from commands import ROOT, command

import nirkit
from nirkit.plugins import generate
from nirkit.plugins.host import PluginHost, load_plugins

PLUGIN = """
from nirkit import *

@hookimpl
def nirkit_operations():
    doc = 'Says "hi" | ${not} \\\\ */ a template.'
    sources = (Source("in"), Source("lane"), Source("lane"))
    return [Intrinsic("poke_test", sources, None, doc, (Index("lane", "Where."), Index("base", "Added.")))]
"""
READ_BACK = r"""
#include <stdio.h>
#include "tables.h"
int main(void) {
   for (const nirkit_op_info *op = nirkit_op_infos; op < nirkit_op_infos + nirkit_num_opcodes; op++) {
      printf("%s %d %d", op->name, op->commutative, op->output.bits);
      for (int i = 0; i < op->num_inputs; i++) printf(" %c%d", "fiub"[op->inputs[i].base], op->inputs[i].components);
      puts("");
   }
   for (int n = 0; n < nirkit_num_intrinsics; n++) {
      const nirkit_intrinsic_info *op = &nirkit_intrinsic_infos[n];
      printf("@%s %d %d", op->name, op->has_result, op->can_reorder);
      for (int i = 0; i < op->num_sources; i++) printf(" %d", op->source_components[i]);
      for (int i = 0; i < op->num_indices; i++) printf(" %s", nirkit_index_names[op->indices[i]]);
      puts("");
   }
   nirkit_intrinsic poke = {nirkit_intrinsic_poke_test, {0}};
   nirkit_set_base(&poke, 7);
   nirkit_set_lane(&poke, 3);
   printf("%d %d %d %s\n", (int)poke.indices[1], (int)nirkit_get_lane(&poke), nirkit_has_access(&poke),
          nirkit_op_infos[nirkit_op_fadd].name);
}
"""


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    path = tmp_path_factory.mktemp("plugin") / "poker.py"
    path.write_text(PLUGIN)
    return PluginHost([path]).catalog


@pytest.mark.parametrize(
    ("kind", "file"), [("builder", "plugins/typed_builder.py"), ("reference", "docs/operations.md")]
)
def test_committed_files_are_up_to_date(kind, file):
    current = generate.GENERATORS[kind](load_plugins().catalog) == (ROOT / file).read_text(encoding="utf-8")
    assert current, f"run: nir-gen {kind} -o {file}"


def test_check_fails_for_a_stale_file_and_leaves_it(tmp_path):
    (tmp_path / "tables.h").write_text("stale")
    done = command("nir-gen", "c-tables", "--check", "-o", tmp_path / "tables.h")
    assert (done.returncode, (tmp_path / "tables.h").read_text()) == (1, "stale")
    assert "out of date" in done.stderr


def test_every_method_builds_its_operation():
    operations = nirkit.load_operations()
    build = nirkit.Builder(nirkit.Shader(operations=operations).add_function("main"))
    for op in (*operations.alu, *operations.intrinsics):
        count = len(op.inputs if isinstance(op, nirkit.AluOp) else op.sources)
        sources = [build.undefined() for _ in range(count)]
        instr = getattr(build, op.name + "_" * keyword.iskeyword(op.name))(*sources)
        assert (instr.op, [use.value for use in instr.sources]) == (op, sources)
    assert build.load_ubo(0, 0, align_mul=4).index("align_mul") == 4
    assert build.store_ssbo(build.const(1, 2), 0, 0).write_mask == 0b11


def test_mypy_checks_the_methods(tmp_path):
    (tmp_path / "user.py").write_text(
        "from nirkit import Builder\n"
        "def use(b: Builder) -> None:\n"
        "    b.fadd(b.load_frag_coord(), b.load_ubo(0, 16, align_mul=4))\n"
        "    b.fadd(1.0)\n"
        "    b.load_ubo(0, 16, align_mul='four')\n"
        "    b.fadddd(1.0, 2.0)\n"
    )
    examples = [ROOT / "examples/split_fsub.py", ROOT / "examples/nirkit-acme/nirkit_acme"]
    done = command("mypy", tmp_path / "user.py", *examples, cwd=ROOT)  # where its cache is
    assert re.findall(r"user\.py:(\d+): error", done.stdout) == ["4", "5", "6"]
    assert "examples" not in done.stdout


def test_a_plugins_operations_get_methods_and_a_place_in_the_reference(catalog):
    names = {}
    exec(generate.builder(catalog), names)
    build = names["Builder"](nirkit.Shader(operations=catalog.operations).add_function("main"))
    assert build.poke_test(1, 2, build.iadd(1, 2), lane=5).typed_indices == {"lane": 5, "base": 0}
    assert inspect.getdoc(build.poke_test) == catalog.operations.intrinsics["poke_test"].doc
    assert re.search(r"## poker intrinsics\n\n.*\n.*\n\| `@poke_test` .*\"hi\" \\\| ", generate.reference(catalog))


def test_the_c_tables_read_back(catalog, tmp_path):
    (tmp_path / "tables.h").write_text(generate.c_tables(catalog))
    (tmp_path / "main.c").write_text(READ_BACK)
    subprocess.run(["gcc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "main.c"], cwd=tmp_path, check=True)
    *rows, accessed = subprocess.check_output([tmp_path / "a.out"], text=True).splitlines()
    expected = [
        [op.name, int(op.commutative), op.output.bits, *(f"{type.base[0]}{type.components}" for type in op.inputs)]
        for op in catalog.operations.alu
        if not op.retired
    ] + [
        [f"@{op.name}", int(bool(op.result)), int(op.can_reorder)]
        + [source.components for source in op.sources]
        + [index.name for index in op.indices]
        for op in catalog.operations.intrinsics
        if not op.retired
    ]
    assert sorted(rows) == sorted(" ".join(map(str, row)) for row in expected)
    assert accessed == "7 3 0 fadd"
