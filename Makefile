PYTHON ?= python3

# The CUDA extra that suits this machine's driver; empty where there is none.
DRIVER_EXTRA := $(shell nvidia-smi 2>/dev/null | sed -n 's/.*CUDA Version: \(1[23]\)\..*/cuda\1/p')
# Tests compile CUDA even with no GPU, so on Linux they always need NVRTC.
TEST_EXTRA := $(or $(DRIVER_EXTRA),$(if $(filter Linux,$(shell uname -s)),cuda13))
comma := ,

# The simulator makes and frees many large arrays; left alone, glibc maps and unmaps each one.
KEEP_HEAP := MALLOC_TOP_PAD_=268435456 MALLOC_MMAP_THRESHOLD_=1073741824 MALLOC_TRIM_THRESHOLD_=2000000000
PYTEST := $(KEEP_HEAP) .venv/bin/python -m pytest -n auto --maxprocesses 8 --dist worksteal

# Most of PyTorch and transformers is never imported, so pip compiles nothing and Python keeps what it does compile.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow snapshots lint

demo: .venv-demo/ready
	.venv-demo/bin/python examples/language_model.py

test: .venv/ready
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv/ready
	$(PYTEST) -m slow $(ARGS)

snapshots: .venv/ready
	PYTHONPATH=.:tests .venv/bin/python -m support.snapshotting

lint: .venv/ready
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

.venv-demo/ready: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip install --quiet -e ".$(if $(DRIVER_EXTRA),[$(DRIVER_EXTRA)])"
	touch $@

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --no-compile -e ".[dev$(if $(TEST_EXTRA),$(comma)$(TEST_EXTRA))]"
	touch $@
