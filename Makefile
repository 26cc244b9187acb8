PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
# Files stay in their order, so that each worker starts the browser and its site once.
PARALLEL := -n 2 --dist loadfile --no-loadscope-reorder
CATALOGUE := config/locale/tr/LC_MESSAGES/django

.PHONY: run check test lint format messages

run: .venv/.installed
	$(BIN)/tavla serve --port $(PORT)

check: lint
	$(BIN)/pytest $(PARALLEL) --no-servers -q -rfE

test: .venv/.dev-installed
	$(BIN)/pytest $(PARALLEL)
	$(BIN)/python -m tests.on_postgres $(PARALLEL)

lint: .venv/.dev-installed node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	npx eslint .
	npx tsc
	npx prettier --check static/js static/css eslint.config.js

format: .venv/.dev-installed node_modules
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npx prettier --log-level warn --write static/js static/css eslint.config.js

messages: .venv/.dev-installed
	$(BIN)/python manage.py makemessages --locale tr --settings tests.settings
	msgfmt --check --statistics -o $(CATALOGUE).mo $(CATALOGUE).po

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e .
	touch $@

.venv/.dev-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@ .venv/.installed

node_modules: package.json
	npm install --no-audit --no-fund
	touch $@
