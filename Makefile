PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
PYTEST := $(BIN)/pytest -q

# A school's or a company's network often has a certificate authority of its own.
export UV_SYSTEM_CERTS ?= true

.PHONY: lab test lint pytest test-live test-colab test-browser bench
.PHONY: aulas gravar modelo colab site publicar capturas requirements

lab: $(READY)
	$(BIN)/grader iniciar minhas-aulas --abrir

# Side by side, because mypy uses one core. Compiled first, for a Python that is told not to cache.
test: $(READY)
	$(BIN)/python -m compileall -q grader
	$(MAKE) --no-print-directory -j 2 lint pytest

# Three workers for two cores: many tests wait on purpose, or for a kernel.
pytest: $(READY)
	$(PYTEST) -n 3 --dist loadfile --no-loadscope-reorder --nbval tests solutions lessons

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

aulas: $(READY)
	$(BIN)/grader autor gerar $(AULA)

gravar: $(READY)
	$(if $(AULA),,$(error Diga qual aula: make gravar AULA=04))
	$(PYTHON) scripts/real_model.py $(BIN)/grader autor gravar $(AULA)

colab: $(READY)
	$(BIN)/grader autor colab

site: $(READY)
	$(BIN)/python -m website dist/site "$(REPO)"

publicar: $(READY)
	$(BIN)/grader autor publicar --ramo "$(RAMO)" "$(REPO)"

modelo:
	$(PYTHON) scripts/real_model.py

# Exit status 75: the model hub refused the download.
test-live: $(READY)
	$(PYTHON) scripts/real_model.py $(PYTEST) -m live tests/live || { test $$? = 75 && \
		printf '\n*****\n***** TESTES AO VIVO PULADOS: o modelo não pôde ser baixado.\n*****\n'; }

test-colab: $(READY)
	$(PYTEST) -n 2 -m colab tests/colab

test-browser: $(READY)
	$(PYTEST) -m browser tests/browser

capturas: $(READY)
	$(BIN)/python scripts/screenshots.py

bench: $(READY)
	$(BIN)/python -m benchmarks

requirements: $(READY)
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras \
		--custom-compile-command "make requirements" pyproject.toml -o requirements.txt

# uv installs the pinned set in seconds, where pip takes minutes.
$(READY): requirements.txt pyproject.toml
	@echo 'Preparando o ambiente em .venv. Na primeira vez, pode levar alguns minutos.'
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("O curso precisa do Python 3.11 ou mais novo. Indique outro com: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -r requirements.txt -e .
	touch $@
