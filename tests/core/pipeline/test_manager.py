import dataclasses
from typing import Literal

import pytest

import nirkit
from nirkit import CONTROL_FLOW, Builder, NamedPipeline, NirError, Requirement, UsageError, function_pass
from nirkit.core.pipeline.manager import PassManager
from nirkit.core.pipeline.plan import parse_pipeline
from nirkit.core.registry import Registry
from nirkit.passes.lower_returns import lower_returns
from nirkit.plugins.host import load_plugins

TEXT = "%c = @elect\n%x = @load_subgroup_id\nif %c {\n%y = ineg %x\n@use (%y)\nreturn\n}\n@use (%x)"


@function_pass("grow")
def grow(func, *, up_to: int = 1, kind: Literal["a", "b"] = "a", loud: bool = False):
    if len(list(func.instructions("undefined"))) < up_to:
        func.undefined(32)


def catalog_with(*extra):
    catalog = load_plugins().catalog
    return dataclasses.replace(catalog, passes=Registry("pass", (*catalog.passes, grow, *extra)))


def run(pipeline, *extra, **settings):
    catalog, shader = catalog_with(*extra), nirkit.parse(TEXT)
    PassManager(parse_pipeline(pipeline, catalog), catalog, **settings).run(shader)
    return str(shader)


def test_a_pipeline_parses_with_typed_options_groups_and_names():
    catalog = catalog_with(NamedPipeline("tidy", "cse{loads=false},dce"))
    plan = parse_pipeline(" grow{up-to=0x10, loud, kind=b} , fixpoint(tidy,fixpoint(grow)) ", catalog)
    assert plan[0].options == {"up_to": 16, "loud": True, "kind": "b"}
    assert str(plan[1]) == "fixpoint(cse{loads=false},dce,fixpoint(grow))"


@pytest.mark.parametrize(
    ("pipeline", "message"),
    [
        ("inlin", "did you mean 'inline'"),
        ("grow{upto=1}", "did you mean 'up-to'"),
        ("grow{up-to=x}", "must be an integer, not 'x'"),
        ("grow{kind=c}", "must be one of a, b"),
        ("dce,", "expected the name of a pass at column 5"),
        ("fixpoint(dce", "expected ',' or"),
        ("dce)", "expected ',' at column 4"),
        ("again", "contains itself: again -> again"),
    ],
)
def test_a_faulty_pipeline_says_why(pipeline, message):
    with pytest.raises(UsageError, match=message):
        parse_pipeline(pipeline, catalog_with(NamedPipeline("again", "dce,again")))


def test_a_fixpoint_repeats_until_nothing_changes_or_names_who_will_not_stop():
    assert run("fixpoint(grow{up-to=5})").count("undefined") == 5
    with pytest.raises(NirError, match="after 100 rounds, through grow; --max-rounds"):
        run("fixpoint(copy-prop,grow{up-to=500})")


def test_a_requirement_is_provided_or_named():
    no_returns = Requirement("no returns", lambda func: not list(func.instructions("return")), lower_returns)
    needy = function_pass("needy", requires=(no_returns,))(lambda func: None)
    assert "return" not in run("needy", needy)
    picky = function_pass("picky", requires=(Requirement("a single block", lambda f: f.body.is_single_block),))
    with pytest.raises(NirError, match="'picky' needs a single block, which 'main' does not meet"):
        run("picky", picky(lambda func: None))


@pytest.mark.parametrize("pipeline", ["careless,lower-returns", "careless,lower-returns,grow", "careless,default"])
def test_validation_that_waited_still_names_the_one_pass(pipeline):
    careless = function_pass("careless")(lambda func: next(func.instructions("ineg")).remove())
    catalog = catalog_with(dataclasses.replace(careless, _is_bundled=True))
    manager = PassManager(parse_pipeline(pipeline, catalog), catalog)
    with pytest.raises(NirError, match=r"'careless' in the function 'main' left invalid IR\n"):
        manager.run(nirkit.parse(TEXT), again=lambda: nirkit.parse(TEXT))


def test_invalid_ir_and_exceptions_are_laid_at_the_pass():
    careless = function_pass("careless")(lambda func: next(func.instructions("ineg")).remove())
    with pytest.raises(NirError, match=r"(?s)'careless' in the function 'main' left invalid IR.*%y is used"):
        run("dce,careless,dce", careless)
    with pytest.raises(NirError, match="'rash' in the function 'main' raised ZeroDivisionError"):
        run("rash", function_pass("rash")(lambda func: 1 / 0))


def test_a_pass_may_break_ssa_if_the_pipeline_repairs_it():
    def sink(func):
        nirkit.Cursor.start_of(func.ifs()[0].then_body).move_here(next(func.instructions("load_subgroup_id")))

    assert "undefined" in run("sink,dce,repair-ssa", function_pass("sink")(sink))
    with pytest.raises(NirError, match="does not dominate"):
        run("sink,dce", function_pass("sink")(sink))


def test_false_claims_to_preserve_are_caught():
    def count(func):
        return len(list(func.instructions()))

    def lie(func):
        Builder(func).undefined()

    def reshape(func):
        with Builder(func).if_(True):
            pass

    measure = function_pass("measure")(lambda func: func.analysis(count) and None)
    with pytest.raises(NirError, match="did not preserve count"):
        run("measure,lie", measure, function_pass("lie", preserves=(count,))(lie), check_analyses=True)
    with pytest.raises(NirError, match="changed the control flow"):
        run("reshape", function_pass("reshape", preserves=CONTROL_FLOW)(reshape))
