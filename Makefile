PYTHON ?= python3
BIN := .venv/bin
# The browser loads plotly's script, and pandas formats tables with jinja2.
NOT_IMPORTED := plotly|jinja2
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run test lint other-browsers benchmarks

run: .venv/has-app
	$(BIN)/python launcher.py $(OPTIONS)

test: lint
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/pytest -n 2

lint: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/deptry . --config /dev/null --per-rule-ignores "DEP002=$(NOT_IMPORTED)"
	$(BIN)/deno lint
	$(BIN)/deno fmt --check

other-browsers: .venv/has-tools
	$(BIN)/pytest tests/browser/other_browsers.py

benchmarks: .venv/has-tools
	for name in fit read jobs player pages classroom; do $(BIN)/python -m tests.benchmarks.$$name || exit 1; done

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed.")'
	$(PYTHON) -m venv .venv

.venv/has-app: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/has-tools: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
