# Short names for the usual jobs. CMake does the building.
BUILD ?= build
CMAKE_FLAGS ?=
TEST_FLAGS ?=
FUZZER ?= hlsl
FUZZ_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

.PHONY: all configure example test fuzz bench lint format clean

all: configure
	cmake --build $(BUILD) --parallel $(JOBS)

configure:
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)

example:
	scripts/install.sh build
	$(MAKE) all
	$(BUILD)/refract -T cs_6_0 -spirv examples/mandelbrot.hlsl -Fo $(BUILD)/mandelbrot.spv

test:
	scripts/install.sh build test
	$(MAKE) all
	python3 tests/run.py --build $(BUILD) $(TEST_FLAGS)

fuzz:
	CC=clang $(MAKE) all BUILD=build-fuzz CMAKE_FLAGS="-DCMAKE_BUILD_TYPE=Debug -DREFRACT_SANITIZE=ON -DREFRACT_FUZZ=ON"
	python3 tests/fuzz.py $(FUZZER) $(FUZZ_FLAGS)

# In a folder of its own, so that a debug build is never what gets timed.
bench:
	$(MAKE) all BUILD=build-bench CMAKE_FLAGS="-DCMAKE_BUILD_TYPE=Release -DREFRACT_UNIT_TESTS=OFF"
	python3 bench/compare.py --build build-bench
	python3 bench/run_time.py --build build-bench

lint:
	scripts/install.sh build test lint
	$(MAKE) configure
	scripts/lint.sh check $(BUILD) $(JOBS)

format:
	scripts/install.sh lint
	scripts/lint.sh format

clean:
	rm -rf $(BUILD) build-*/
