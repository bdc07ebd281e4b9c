PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench soak pace pictures

run: .venv/installed
	$(BIN)/rampdoor serve --ssh-port 2222 --web-port 8080 $(ARGS)

test: .venv/installed-dev
	$(BIN)/python -m pytest --numprocesses 3 --dist loadfile $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy --strict
	$(BIN)/mypy --strict --platform win32
	npx --yes @biomejs/biome@2.6.11 check --error-on-warnings

bench soak pace pictures: .venv/installed-dev
	$(BIN)/python -m tests.measure.$@ $(ARGS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[ssh,web]'
	$(BIN)/python -m compileall -q ansi_art door dropfiles games
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
