# Each target makes its own virtual environment, and needs only Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PARALLEL = -n auto --maxprocesses 4 --dist loadgroup
QUICK = headline or not (long or slow or browser)
PORTABLE = -m "not (slow or browser)" $(PARALLEL)
TOOLS = .venv-tools
LOWEST = .venv-lowest

.PHONY: lab test test-slow test-windows test-lowest bench notebooks pictures

# For Chinese: make lab ARGS="--language zh"
lab: $(VENV)/.has-lab
	$(BIN)/python -m twentyone lab $(ARGS)

# Each test process has a core of its own, and NumPy's threads would only wait for each other.
test test-slow test-lowest: export OPENBLAS_NUM_THREADS = 1
# The tests start many Pythons, and none should have to compile the kit again.
unexport PYTHONDONTWRITEBYTECODE

test: $(VENV)/.has-dev
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy
	$(BIN)/lint-imports
	$(BIN)/python -m pytest -m "$(QUICK)" $(PARALLEL) $(ARGS)

test-slow: $(VENV)/.has-dev
	$(BIN)/python -m pytest -m "not ($(QUICK))" $(PARALLEL) $(ARGS)

# The tests that need no kernel or browser, and tests/test_windows.py, on a Windows Python. It needs Wine.
test-windows: $(TOOLS)/.made
	$(TOOLS)/bin/python .ci/windows.py $(PORTABLE) $(ARGS)

# The same tests, with each "name>=1.2" of pyproject.toml installed as exactly 1.2.
test-lowest: $(TOOLS)/.made
	$(TOOLS)/bin/uv venv --quiet --clear --python $(TOOLS)/bin/python $(LOWEST)
	grep -oE '"[A-Za-z][^"]*>=[0-9a-z.]+' pyproject.toml | sed 's/"//; s/>=/==/' > $(LOWEST)/lowest.txt
	$(TOOLS)/bin/uv pip install --quiet --python $(LOWEST) --all-extras -r pyproject.toml -r $(LOWEST)/lowest.txt -e .
	$(LOWEST)/bin/python -m pytest --disable-warnings $(PORTABLE) $(ARGS)

bench: $(VENV)/.has-dev
	$(BIN)/python benchmarks/bench.py $(ARGS)

notebooks: $(VENV)/.has-dev
	$(BIN)/python notebooks/source/build.py $(ARGS)

# The pictures in docs/images. The scripts drive a browser with the tests' helpers.
pictures: $(VENV)/.has-dev
	for script in scripts/*.py; do PYTHONPATH=tests/support $(BIN)/python $$script || exit; done

$(VENV)/.has-%: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@

$(TOOLS)/.made: Makefile
	$(PYTHON) -m venv $(TOOLS)
	$(TOOLS)/bin/python -m pip install --quiet uv "py-rattler==0.30.*"
	touch $@
