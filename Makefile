# Short names for the usual jobs. CMake does the building; each job first installs the Debian
# packages that it lacks.
RELEASE := build/release
VENV := build/venv
WORKLOADS := build/workloads
PREFIX ?= /usr/local
FUZZ_FLAGS ?= -max_total_time=600
NEED := scripts/install-packages.sh
PYTHON := PYTHONPATH=$(CURDIR)/$(RELEASE)/python $(VENV)/bin/python
WITH_PEERS := PATH="$(CURDIR)/build/peers/bin:$$PATH"
WITH_PYTHON := -DMANYMATCH_PYTHON=ON -DPython_EXECUTABLE=$(CURDIR)/$(VENV)/bin/python
# Texts of over 4 GiB take minutes under a sanitizer or an emulator.
SKIPPED_TESTS ?= LargeOffsets.*
SMALL_TESTS := --gtest_brief=1 --gtest_filter='-$(SKIPPED_TESTS)'

.PHONY: all demo install wheel dist gpu-bundle simdjson clean
.PHONY: test lint sanitize fuzz races arm macos-check install-check
.PHONY: bench bench-quick bench-methods bench-sweep bench-hostile bench-cli bench-python
.PHONY: bench-jobs bench-sensor workloads bench-programs peers ripgrep

# Building.

all: simdjson
	cmake --preset release
	cmake --build $(RELEASE) --target manymatch_cli manymatch_completions manymatch_static \
	  manymatch_shared manymatch_libhs

demo: all
	@$(NEED) demo
	@scripts/demo.sh $(RELEASE)/manymatch

install: all
	cmake --install $(RELEASE) --prefix $(PREFIX)

wheel: $(VENV)/ready
	$(VENV)/bin/pip install -q auditwheel patchelf
	rm -rf build/wheel
	$(VENV)/bin/pip wheel --no-deps -w build/wheel .
	PATH=$(CURDIR)/$(VENV)/bin:$$PATH auditwheel repair -w dist build/wheel/*.whl

# The release. It is made on Debian 12 for x86-64, and needs micromamba.
dist:
	@$(NEED) build dist
	packaging/archive.sh x86_64
	packaging/archive.sh aarch64
	packaging/wheels.sh

gpu-bundle: workloads
	@$(NEED) build test dist
	scripts/gpu-bundle.sh $(WORKLOADS) dist/manymatch-gpu.tar.xz

simdjson:
	@$(NEED) build
	@scripts/build-simdjson.sh build/simdjson

clean:
	rm -rf build dist

$(VENV)/ready: requirements-dev.txt
	@$(NEED) build test
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install -q --no-compile -r $<
	$(VENV)/bin/pip install -q --no-compile --no-deps --upgrade --target $(VENV)/pandas2 'pandas>=2.2,<3' pytz
	touch $@

# Checking.

test: $(VENV)/ready simdjson
	cmake --preset release -DMANYMATCH_TESTS=ON $(WITH_PYTHON)
	cmake --build $(RELEASE)
	ctest --test-dir $(RELEASE) --output-on-failure -j 2
	$(PYTHON) -m pytest -q -n 2 tests
	PYTHONPATH=$(CURDIR)/$(RELEASE)/python:$(VENV)/pandas2 $(VENV)/bin/pytest -q \
	  tests/python/test_batches.py tests/python/test_pandas.py

lint: $(VENV)/ready
	@$(NEED) lint
	git ls-files '*.c' '*.h' '*.cpp' '*.hpp' '*.cu' '*.cuh' | xargs clang-format --dry-run -Werror
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	cmake --preset tidy
	run-clang-tidy -quiet -p build/tidy '^(?!.*nanobind-static)'

sanitize: $(VENV)/ready
	@$(NEED) sanitize
	cmake --preset sanitize
	cmake --build build/sanitize
	scripts/in-shards.sh build/sanitize/library_tests $(SMALL_TESTS)
	scripts/in-shards.sh build/sanitize/emulated_gpu_tests --gtest_brief=1
	MANYMATCH_COMMAND=$(CURDIR)/build/sanitize/manymatch $(VENV)/bin/pytest -q -n 2 tests/cli
	scripts/fuzz.sh build/sanitize -seed=1 -runs=5000

fuzz:
	@$(NEED) build test sanitize
	cmake --preset fuzz
	cmake --build build/fuzz
	scripts/fuzz.sh build/fuzz $(FUZZ_FLAGS)

races:
	@$(NEED) build test
	cmake --preset races
	cmake --build build/races --target library_tests manymatch_cli
	scripts/in-shards.sh build/races/library_tests --gtest_brief=1 --gtest_filter='Threads*'

arm:
	@$(NEED) build arm
	test -d build/arm-root/usr || scripts/fetch-arm-libraries.sh build/arm-root
	cmake --preset arm
	cmake --build build/arm --target library_tests
	scripts/in-shards.sh qemu-aarch64 build/arm/library_tests $(SMALL_TESTS)

macos-check:
	@$(NEED) build
	scripts/check-macos.sh build/macos

install-check: dist $(VENV)/ready
	$(VENV)/bin/pytest -q packaging/check_archives.py
	scripts/check-python-install.sh build/dist/python-3.11/bin/python dist/*-cp311-manylinux_2_28*.whl
	scripts/check-python-install.sh build/dist/python-3.12/bin/python dist/*-abi3-manylinux_2_28*.whl
	packaging/check-source-builds.sh fetch-content
	packaging/check-source-builds.sh conda
	scripts/check-python-install.sh python3 "git+file://$(CURDIR)"

# Measuring. Tables and charts go to build/bench.

workloads:
	@$(NEED) data
	python3 bench/workloads.py $(WORKLOADS)

bench-programs: workloads $(VENV)/ready simdjson
	@$(NEED) bench
	$(VENV)/bin/pip install -q -r bench/requirements.txt
	cmake --preset release -DMANYMATCH_BENCH=ON $(WITH_PYTHON)
	cmake --build $(RELEASE)

peers:
	@$(NEED) rust
	scripts/build-peers.sh build/peers

ripgrep:
	scripts/fetch-ripgrep.sh build/peers

bench: bench-programs peers
	$(RELEASE)/bench_hyperscan
	$(PYTHON) bench/plot.py peer

bench-quick: bench-programs peers
	$(RELEASE)/bench_hyperscan --quick --repetitions 3

bench-methods: bench-programs
	$(RELEASE)/bench_methods
	$(PYTHON) bench/plot.py methods

bench-sweep: bench-programs
	python3 bench/workloads.py $(WORKLOADS) source-code
	$(RELEASE)/bench_sweep
	$(PYTHON) bench/plot.py sweep

bench-hostile: bench-programs
	$(RELEASE)/bench_hostile

# SENSOR names another folder of sets and records, in the format that sensor_workloads.py describes.
SENSOR ?= $(WORKLOADS)/sensor

$(WORKLOADS)/sensor/workloads.txt: bench/sensor_workloads.py
	@$(NEED) data
	python3 $< $(@D)

bench-sensor: $(SENSOR)/workloads.txt
	@$(NEED) build bench
	scripts/fetch-vectorscan.sh build/peers
	cmake --preset release -DMANYMATCH_BENCH=ON
	cmake --build $(RELEASE) --target bench_sensor
	$(RELEASE)/bench_sensor --sensor $(SENSOR) $(if $(QUICK),--quick)

bench-cli: all workloads ripgrep
	@$(NEED) peers
	$(WITH_PEERS) python3 bench/commands.py $(if $(QUICK),--quick)

bench-jobs: all workloads ripgrep
	@$(NEED) peers
	$(WITH_PEERS) python3 bench/jobs.py $(JOBS)

bench-python: bench-programs
	$(PYTHON) bench/packages.py
