import ast
import re

from commands import ROOT

import nirkit

PAGE = (ROOT / "docs/api.md").read_text()


def test_the_api_page_lists_exactly_the_public_names():
    first_cells = re.findall(r"^\| (`.*?) \|", PAGE, re.MULTILINE)
    listed = [name for cell in first_cells for name in re.findall(r"`(\w+)[^`]*`", cell)]
    assert sorted(listed) == sorted(nirkit.__all__)


def test_every_public_name_can_be_imported():
    names = {}
    exec("from nirkit import *", names)
    assert set(nirkit.__all__) <= set(names)


def test_the_builder_example_makes_a_valid_shader():
    names = {}
    exec("from nirkit import *\n" + re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    assert nirkit.validate(names["shader"]) == []
    assert "= phi " in str(names["shader"])


def test_the_example_plugins_use_only_public_names():
    examples = list((ROOT / "examples").rglob("*.py"))
    imports = [node for path in examples for node in ast.walk(ast.parse(path.read_text()))]
    modules = {node.module for node in imports if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in imports if isinstance(node, ast.Import) for name in node.names}
    assert {module for module in modules if module.partition(".")[0] == "nirkit"} == {"nirkit"}
