PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/base
	$(BIN)/whyso ask --docs examples/handbook --file examples/questions.jsonl
	$(BIN)/whyso check --docs examples/handbook --proof "Acetone is stored in the yellow cabinet."
	$(BIN)/whyso check --docs examples/handbook "The sampling cable is 2,000 metres long. Staff may share passwords."

test: .venv/all
	$(BIN)/pytest

lint: .venv/all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/all: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev,train,baselines,ray]' --constraint constraints.txt
	touch $@ .venv/base
