PYTHON ?= python3
BIN := .venv/bin
LOWEST := _build/lowest

.PHONY: lab edit present test test-lowest lint refresh book bench pins

lab: .venv/.core  ## work on your own copy of the chapters, in lrbook-chapters; ARGS go to JupyterLab
	$(BIN)/lrbook lab $(ARGS)

edit: .venv/.core  ## for authors: open the pairs in notebooks/
	$(BIN)/lrbook lab notebooks $(ARGS)

present: .venv/.core  ## a chapter as slides: make present ARGS=2
	$(BIN)/lrbook present $(ARGS)

test: .venv/.test  ## every test, on two workers; ARGS go to pytest
	$(BIN)/python -m compileall -q lrbook  # once, or with PYTHONDONTWRITEBYTECODE each kernel would
	$(BIN)/pytest --numprocesses 2 --dist loadscope $(ARGS)

# The chapters, and the tests that lean hardest on a dependency.
test-lowest: | $(BIN)/pip  ## with each dependency at the lowest version that pyproject.toml allows
	$(BIN)/pip install --quiet uv
	$(BIN)/python -m venv --clear $(LOWEST)
	$(BIN)/uv pip install --python $(LOWEST) --resolution lowest-direct --only-binary :all: -r pyproject.toml
	$(BIN)/uv pip install --python $(LOWEST) --editable '.[test]'
	$(LOWEST)/bin/pytest --numprocesses 2 --dist loadscope $(ARGS) notebooks \
		tests/test_known_values.py tests/test_scores.py tests/test_tables.py tests/test_folders.py \
		tests/test_workbench_in_browser.py \
		tests/test_second_day.py::test_a_widget_is_live_while_its_kernel_has_it_and_a_picture_after \
		tests/test_slides.py::test_keys_a_prediction_and_a_dead_kernel

lint: .venv/.test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

refresh: .venv/.core  ## bring each pair into line and save its outputs; ARGS may name notebooks
	$(BIN)/python -m lrbook.publish.refresh $(ARGS)

book: .venv/.book  ## the site, in _build/html
	$(BIN)/python -m lrbook.publish.site

bench: .venv/.test .venv/.bench  ## speed beside the peers; ARGS may name sections
	PYTHONPATH=tests $(BIN)/python benchmarks/run.py $(ARGS)

# Binder's image comes with `notebook`, which must be upgraded in step with JupyterLab.
pins: .venv/.core  ## pin Binder's packages at their newest versions
	$(BIN)/pip install --quiet uv
	echo notebook | $(BIN)/uv pip compile pyproject.toml - --quiet --upgrade --no-header --no-annotate \
		--python-version $$(cut -d- -f2 binder/runtime.txt) --python-platform linux \
		--output-file binder/requirements.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "lrbook needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.core: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/.test: .venv/.book

.venv/.test .venv/.book .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable '.[$*]'
	touch $@ .venv/.core
