PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
# Each worker takes a run of neighbouring tests, so a module's fixtures are seldom made twice.
PYTEST = $(BIN)/pytest -q -n auto --dist worksteal

.PHONY: run test random lint reference screenshots

# The bot if it has a token, and otherwise the terminal table.
run: $(VENV)/.runtime
	@if $(BIN)/python -c 'from rollkeep.config import Config; raise SystemExit(not Config.load().token)'; \
	then exec $(BIN)/rollkeep run; \
	else echo "DISCORD_TOKEN is not set, so this is the terminal table, not the bot."; exec $(BIN)/rollkeep play; \
	fi

# Compiling first spares each worker and process from doing so, even where PYTHONDONTWRITEBYTECODE is set.
test: $(VENV)/.dev
	$(BIN)/python -m compileall -q bot plugins tables storage
	$(PYTEST)

# A thousand random games of each kind, where `make test` plays a few.
random: $(VENV)/.dev
	ROLLKEEP_GAMES=$${ROLLKEEP_GAMES:-1000} $(PYTEST) tests/games tests/core/test_random_player_leaks.py -k random

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Rewrites the generated docs and the snapshots of the public surface.
reference: $(VENV)/.dev
	$(BIN)/python -m tests.surface.generate

# Each game on a phone's screen, as a simulator draws it, into screenshots/. GAME=nexus takes just one.
screenshots: $(VENV)/.screenshots
	$(BIN)/python -m tests.screenshots.take $(if $(GAME),--game $(GAME))

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runtime: pyproject.toml | $(BIN)/python
	@echo 'Installing Rollkeep into $(VENV). This happens once, and takes about a minute.' >&2
	@$(BIN)/python -m pip install --disable-pip-version-check --editable . >&2
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev,scan]'
	@touch $@ $(VENV)/.runtime

$(VENV)/.screenshots: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[screenshots]'
	@touch $@ $(VENV)/.runtime
