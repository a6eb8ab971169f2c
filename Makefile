PYTHON ?= python3
PORT ?= 8000
VENV ?= .venv
READY := $(VENV)/.ready

STATIC := "static/**/*.{css,js}"

.PHONY: demo test ui drill live bench evaluate translations format lint install

demo: $(READY)
	$(VENV)/bin/waypost demo --port $(PORT)

test: $(READY)
	$(VENV)/bin/pytest -n auto --dist loadfile --no-loadscope-reorder $(ARGS)

ui: $(READY)
	$(VENV)/bin/pytest tests -m browser --ui-report build/ui $(ARGS)

bench: $(READY)
	UV_PROJECT_ENVIRONMENT=$(VENV) $(VENV)/bin/uv sync --quiet --frozen --inexact --group bench --python $(VENV)/bin/python
	$(VENV)/bin/python -m benchmarks.pages --scale 1
	$(VENV)/bin/python -m benchmarks.pages --scale 0.1
	$(VENV)/bin/python -m benchmarks.fragments
	$(VENV)/bin/python -m benchmarks.tree
	$(VENV)/bin/python -m benchmarks.library
	$(VENV)/bin/python -m benchmarks.load
	$(VENV)/bin/python benchmarks/recommend_speed.py
	$(VENV)/bin/python benchmarks/describe_speed.py
	$(VENV)/bin/python benchmarks/markup.py
	$(VENV)/bin/python benchmarks/minhash.py
	$(VENV)/bin/python -m benchmarks.million

drill: $(READY)
	$(VENV)/bin/python -m benchmarks.drill
	$(VENV)/bin/python -m benchmarks.drill --postgres
	$(VENV)/bin/python -m benchmarks.long_writes
	$(VENV)/bin/python -m benchmarks.stalls
	$(VENV)/bin/python -m benchmarks.two_workers
	$(VENV)/bin/python -m benchmarks.server_folder
	$(VENV)/bin/python -m benchmarks.fuzz

live: $(READY)
	$(VENV)/bin/waypost check_sources; sources=$$?; $(VENV)/bin/waypost check_stripe && exit $$sources

evaluate: $(READY)
	$(VENV)/bin/python -m benchmarks.evaluation $(DATA) $(ARGS)

translations: $(READY)
	$(VENV)/bin/python -m scripts.translations $(ARGS)

format: $(READY)
	$(VENV)/bin/ruff format --quiet .
	$(VENV)/bin/ruff check --quiet --fix-only .
	$(VENV)/bin/djangofmt --quiet templates
	$(VENV)/bin/oxfmt $(STATIC)

lint: $(READY)
	$(VENV)/bin/djangofmt --check templates
	$(VENV)/bin/oxfmt --check $(STATIC)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports
	WAYPOST_DATA=build/lint $(VENV)/bin/waypost makemigrations --check --dry-run

install: $(READY)

$(READY): pyproject.toml uv.lock
	test -x $(VENV)/bin/uv || { $(PYTHON) -m venv $(VENV) && $(VENV)/bin/python -m pip install --quiet uv; }
	UV_PROJECT_ENVIRONMENT=$(VENV) $(VENV)/bin/uv sync --quiet --frozen --inexact --compile-bytecode --python $(VENV)/bin/python
	touch $@
