PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint generate bench

demo: .editable/installed
	$(BIN)/nir-opt --passes=inline,repair-ssa examples/early-return.nir

test: lint
	$(BIN)/pytest -q -n auto --maxprocesses 8

lint: .editable/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generate: .editable/installed
	$(BIN)/nir-gen builder -o plugins/typed_builder.py
	$(BIN)/nir-gen reference -o docs/operations.md

bench: .editable/installed .tools/xdsl/bin/xdsl-opt
	$(BIN)/python benchmarks/run.py

.tools/xdsl/bin/xdsl-opt:
	$(PYTHON) -m venv .tools/xdsl
	.tools/xdsl/bin/pip install -q xdsl==0.75.0

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# The stamps live in .editable, so that deleting either folder sets things up again.
.editable/installed: pyproject.toml $(BIN)/pip
	$(BIN)/pip install -q -e .
	touch $@

.editable/installed-dev: pyproject.toml $(BIN)/pip
	$(BIN)/pip install -q -e '.[dev]'
	touch .editable/installed $@
