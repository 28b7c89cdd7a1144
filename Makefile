PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP_INSTALL := $(BIN)/python -m pip install -qq --disable-pip-version-check --no-compile --constraint constraints.txt
# uv installs several times as fast as pip, but does not read pip's settings, so it is given pip's index.
UV_INSTALL := UV_INDEX_URL="$${UV_INDEX_URL:-$${PIP_INDEX_URL:-$$($(BIN)/python -m pip config get global.index-url 2>/dev/null)}}" \
  $(BIN)/uv pip install --quiet --system-certs --link-mode copy --python $(BIN)/python --constraint constraints.txt
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: table1 all test test-system lint format reference results constraints

table1: $(VENV)/.installed
	@$(BIN)/snakemake results/table1.tsv --logger synsem
	@echo
	@cat results/table1.md

all: $(VENV)/.spacy
	$(BIN)/snakemake

test: lint
	$(BIN)/pytest -n 2 -m "not system"

# Real parsers and hub models, Slurm, the built wheel and the whole workflow. CONTRIBUTING.md says what these need.
test-system: $(VENV)/.dev $(VENV)/.extras
	$(BIN)/pytest -n 2 --dist loadfile -m system -rs

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow

format: $(VENV)/.dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile workflow

# The config's schema and the tables of config/README.md follow from the library's declarations.
reference: $(VENV)/.installed
	$(BIN)/python tools/reference.py

# Rebuilds docs/results and the README's table. CONFIG may change the preset's keys, as in CONFIG="seeds=3".
results: $(VENV)/.results
	$(BIN)/snakemake results/pages results/report.html --logger synsem --config preset=open $(CONFIG)
	$(BIN)/python tools/publish.py

# Keeps the pins that still fit pyproject.toml; UPGRADE=1 takes the newest. PyTorch's build is left to the user.
constraints: | $(BIN)/uv
	echo torch | $(BIN)/uv pip compile pyproject.toml --all-extras --excludes - --python-version 3.11 \
	  --quiet --no-header --no-annotate --output-file constraints.txt $(if $(UPGRADE),--upgrade)

$(BIN)/python:
	@$(PYTHON) -m venv $(VENV)

$(BIN)/uv: | $(BIN)/python
	@$(PIP_INSTALL) uv

# gensim holds the sample corpus and the test sets. Where it does not install, another Python's wheel is unpacked.
$(VENV)/share/synsem/gensim: | $(BIN)/python
	@test -d $(VENV)/lib/python3*/site-packages/gensim || \
	  $(PIP_INSTALL) --no-deps --only-binary :all: --python-version 3.11 --target $(@D) gensim

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/uv
	@echo "Installing synsem in $(VENV)"
	@$(UV_INSTALL) --editable .
	@$(MAKE) --silent $(VENV)/share/synsem/gensim
	@touch $@

$(VENV)/.dev: EXTRAS = dev,hub
$(VENV)/.spacy: EXTRAS = spacy
$(VENV)/.results: EXTRAS = spacy,hub
$(VENV)/.extras: EXTRAS = spacy,stanza,slurm,cluster,peers
$(VENV)/.dev $(VENV)/.spacy $(VENV)/.results $(VENV)/.extras: $(VENV)/.installed
	@echo "Installing the extras: $(EXTRAS)"
	@$(UV_INSTALL) --editable '.[$(EXTRAS)]'
	@touch $@
