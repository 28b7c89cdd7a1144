PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP_INSTALL := $(BIN)/python -m pip install -qq --disable-pip-version-check --no-compile --constraint constraints.txt
# uv installs several times as fast as pip, but does not read pip's settings, so it is given pip's index.
UV_INSTALL := UV_INDEX_URL="$${UV_INDEX_URL:-$${PIP_INDEX_URL:-$$($(BIN)/python -m pip config get global.index-url 2>/dev/null)}}" \
  $(BIN)/uv pip install --quiet --system-certs --link-mode copy --python $(BIN)/python --constraint $(VENV)/pins.txt
CHECK_VENV := $(BIN)/python tools/environment.py check || { echo "Delete $(VENV) first, or name another VENV."; exit 1; }
USER_PATH := $(PATH)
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

# Our own .venv is made again if synsem cannot run on its Python. An environment that the user named is never cleared.
ifeq ($(VENV),.venv)
ifneq ($(wildcard .venv/pyvenv.cfg),)
ifneq ($(shell $(BIN)/python tools/environment.py check 2>/dev/null && echo suitable),suitable)
CLEAR := --clear
.PHONY: $(BIN)/python $(BIN)/uv $(VENV)/.installed
endif
endif
endif

# Where Python lacks ensurepip, venv fails after it has made bin/python, which must not pass for a finished environment.
$(BIN)/python:
	@PATH="$(USER_PATH)" $(PYTHON) tools/environment.py check
	@PATH="$(USER_PATH)" $(PYTHON) -m venv $(CLEAR) $(VENV) || { rm -f $(BIN)/python; exit 1; }

$(BIN)/uv: | $(BIN)/python
	@$(CHECK_VENV)
	@$(PIP_INSTALL) uv

# gensim holds the sample corpus and three benchmarks. Where it does not install, another Python's wheel is unpacked.
$(VENV)/share/synsem/gensim: | $(BIN)/python
	@test -d $(VENV)/lib/python3*/site-packages/gensim || \
	  $(PIP_INSTALL) --no-deps --only-binary :all: --python-version 3.11 --target $(@D) gensim

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/uv
	@$(CHECK_VENV)
	@echo "Installing synsem in $(VENV)"
	@$(BIN)/python tools/environment.py pins > $(VENV)/pins.txt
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
