# Each target makes its own virtual environment, and needs only Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: lab test bench notebooks

# For Chinese: make lab ARGS="--language zh"
lab: $(VENV)/.has-lab
	$(BIN)/python -m twentyone lab $(ARGS)

test: $(VENV)/.has-dev
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy
	$(BIN)/lint-imports
	$(BIN)/python -m pytest -n auto --maxprocesses 4 $(ARGS)

bench: $(VENV)/.has-dev
	$(BIN)/python benchmarks/bench.py

notebooks: $(VENV)/.has-dev
	$(BIN)/python notebooks/source/build.py $(ARGS)

$(VENV)/.has-%: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
