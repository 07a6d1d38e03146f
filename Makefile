PYTHON ?= python3
HOST = 127.0.0.1
PORT = 8000
BIN := .venv/bin
PYTEST = $(BIN)/pytest --dist worksteal

.PHONY: run dev test test-slow test-postgresql test-release bench check check-browsers format messages pins sheets

run: .venv/site-installed
	exec $(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

# A site of its own in data/dev, whatever .env says, and always on loopback.
dev: .venv/tools-installed
	DJANGO_SETTINGS_MODULE=cluedo_site.dev_settings CLUEDO_DATA_DIR=data/dev EMAIL_URL=consolemail:// \
	CLUEDO_URL= DATABASE_URL= REDIS_URL= CLUEDO_SECRET_KEY= \
	exec $(BIN)/watchfiles "$(BIN)/python manage.py serve --port $(PORT)" \
		accounts cluedo_site core games moderation static templates tournaments

test: .venv/tools-installed
	$(PYTEST) -n 2 -m "not slow" $(ARGS)

# These spend much of their time waiting, so they run four at a time on two cores.
test-slow: .venv/tools-installed
	$(PYTEST) -n 4 -m "slow and not release" $(ARGS)

test-postgresql: .venv/tools-installed
	$(PYTEST) -n 2 -p tests.support.on_postgresql -m "database and both_databases and not slow" $(ARGS)

# It needs root, the package registries, and on Debian:
#   apt-get install chromium-headless-shell firefox-esr webkit2gtk-driver xvfb docker-compose caddy postgresql pgbouncer redis-server buildah mmdebstrap
# A test that lacks one fails, and names it. BASE_IMAGE=python:3.11-slim builds on that, not on a stand-in.
test-release: .venv/tools-installed
	$(PYTEST) -n 2 --no-skips -m "release and not database" $(ARGS)
	$(PYTEST) -n 2 --no-skips -p tests.support.on_postgresql -m "database and slow" $(ARGS)

bench: .venv/tools-installed
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.liveliness
	$(BIN)/python -m benchmarks.solver
	$(BIN)/python -m benchmarks.learning
	$(BIN)/python -m benchmarks.review
	$(BIN)/python -m benchmarks.boxed
	$(BIN)/python -m benchmarks.bots
	$(BIN)/python -m benchmarks.expert

check: .venv/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --lint templates
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py check --settings tests.settings --fail-level WARNING
	$(BIN)/python manage.py makemigrations --settings tests.settings --check --dry-run

# Needs Node.js. The service worker is a template, so its tags are taken out first.
ESLINT := node_modules/.bin/eslint --max-warnings 0
check-browsers: node_modules/.package-lock.json .venv/tools-installed
	node --test --test-reporter dot tests/browser/lint.test.mjs
	$(ESLINT) static .venv/lib/*/site-packages/django_htmx/static/django_htmx/htmx-2.js
	sed 's/{%[^%]*%}//g' templates/accounts/notifications/service_worker.js | $(ESLINT) --stdin --stdin-filename service_worker.js

format: .venv/tools-installed
	$(BIN)/ruff check --fix --select I .
	$(BIN)/ruff format .

# Run it after changing a string that players read, and again after translating it.
messages: .venv/tools-installed
	$(BIN)/python -m tools.messages

# Pictures of every player's page, outside the repository. ARGS=--help lists the choices.
sheets: .venv/tools-installed
	$(BIN)/python -m tools.contact_sheets $(ARGS)

# Run it after changing the ranges in pyproject.toml.
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header pyproject.toml
pins: .venv/tools-installed
	$(COMPILE) -o requirements.txt
	$(COMPILE) --no-annotate --extra dev -c requirements.txt -o requirements-dev.txt
	$(BIN)/python -m tools.script_pins

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --ignore-scripts

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name one with PYTHON=.")'
	$(PYTHON) -m venv .venv

.venv/site-installed: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/tools-installed: requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@
