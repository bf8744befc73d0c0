PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: play test lint bench pictures test-vm

play: $(READY)  ## Play in the simulator; pass options as ARGS="--terminal"
	@$(BIN)/blackjack sim $(ARGS)

test: $(READY)  ## Run the tests
	$(BIN)/pytest -q -n auto

lint: $(READY)  ## Check style, types, the import rules and the shell scripts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	shellcheck .ci/run $$(git ls-files '*.sh')

bench: $(READY)  ## Time every feature against its baseline; pick some with ARGS="frames"
	$(BIN)/python -m tests.bench $(ARGS)

pictures: $(READY)  ## Redraw the docs' pictures and the tests' reference pictures
	$(BIN)/python -m tests.pictures

test-vm: $(READY)  ## Install and play on a virtual Pi (slow; needs root and QEMU)
	$(BIN)/python -m tests.vm

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --prefer-binary --disable-pip-version-check --editable ".[window,dev]"
	@touch $@
