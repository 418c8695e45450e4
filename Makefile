# The commands that people type. Each installs what it lacks, then builds through tools/build.mk.

BUILD ?= build
WORLD ?= world
KILLS ?= 200
TRIPS ?= 500
PREFIX ?= /usr/local
export PREFIX DESTDIR
VERSION := $(shell sed -n 's/^.define HEWN_VERSION "\(.*\)"/\1/p' src/common/base/version.h)
PYTHON_SOURCES := $(wildcard tools/bench/suite/*.py tests/bench/*.py)
JOBS ?= $(shell nproc 2>/dev/null || echo 2)
build = $(MAKE) --no-print-directory -f tools/build.mk $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS)) BUILD=$(BUILD)

.PHONY: all play server serve test fuzz soak crash-test trip-test lint format bench bench-test textures sounds gallery docs clean help
.PHONY: install install-server install-client uninstall dist deb deb-server install-test
.NOTPARALLEL:

all: ## build every program into build/bin
	@tools/setup.sh server client
	+@$(build) programs

play: all ## play in a world of your own; ARGS="..." passes options
	@tools/play.sh $(BUILD) $(ARGS)

server: ## build only the programs that need nothing graphical
	@tools/setup.sh server
	+@$(build) headless

serve: server ## run a dedicated server on WORLD; ARGS="..." passes options
	@exec $(BUILD)/bin/hewn-server --world "$(WORLD)" $(ARGS)

test: ## run the tests; ONLY=word picks those whose file or name has the word
	@tools/setup.sh server client test
	+@$(build) programs tests
	@tools/run-tests.sh $(BUILD) "$(ONLY)"

fuzz: ## run the fuzz targets; ARGS="..." passes options
	@tools/setup.sh server client fuzz
	@tools/fuzz.sh $(BUILD) $(ARGS)

soak: server ## watch a server's memory while bots come and go; ARGS="..." passes options
	@tools/soak.sh $(BUILD) $(ARGS)

crash-test: ## kill a server KILLS times under editing bots
	@tools/setup.sh server client test
	+@$(build) programs tests
	@KILLS=$(KILLS) tools/crash-test.sh $(BUILD)

trip-test: ## send bots on TRIPS trips between two servers, while these and their database fail
	@tools/setup.sh server client test
	+@$(build) programs tests
	@TRIPS=$(TRIPS) tools/trip-test.sh $(BUILD)

lint: ## check layout, lints, warnings, types and the direction of includes
	@tools/setup.sh server client test lint
	@flake8 --max-line-length 120 $(PYTHON_SOURCES)
	@mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy $(PYTHON_SOURCES)
	+@$(build) lint

format: ## lay out all C
	@tools/setup.sh lint
	+@$(build) format

bench: all ## measure the game against its targets; ARGS=--help lists the options
	@tools/setup.sh bench
	@exec python3 -B tools/bench/suite --build $(BUILD) $(ARGS)

bench-test: all ## test the benchmarks, and run each at a tiny scale
	@tools/setup.sh bench
	@PYTHONPATH=tools/bench/suite python3 -B tests/bench/suite_test.py
	@exec python3 -B tools/bench/suite --build $(BUILD) --brief

textures: all ## paint textures/ again
	$(BUILD)/bin/hewn-art textures

sounds: server ## synthesise sounds/ again
	$(BUILD)/bin/hewn-sound sounds

gallery: all ## render docs/gallery again
	@tools/gallery.sh $(BUILD)

docs: ## write the C reference into build/reference
	@tools/setup.sh docs
	@rm -rf $(BUILD)/reference && mkdir -p $(BUILD)/reference
	@HEWN_VERSION=$(VERSION) HEWN_REFERENCE=$(BUILD)/reference doxygen Doxyfile
	@echo $(BUILD)/reference/index.html

install: all ## install the game and the server below PREFIX, which is /usr/local; DESTDIR stages them
	@packaging/install.sh install $(BUILD) server client

install-server: server ## install only what needs nothing graphical
	@packaging/install.sh install $(BUILD) server

# The game runs the server for a player's own worlds, so it is never installed alone.
install-client: install

uninstall: ## remove what was installed below PREFIX; worlds are kept
	@packaging/install.sh uninstall $(BUILD) client server

dist: ## pack the source into build/dist
	@packaging/dist.sh $(BUILD)/dist $(VERSION)

deb: all ## make the Debian packages hewn and hewn-server in build/dist
	@tools/setup.sh deb
	@packaging/deb.sh $(BUILD) $(BUILD)/dist $(VERSION) server client

deb-server: server ## make only hewn-server, with nothing graphical
	@tools/setup.sh deb
	@packaging/deb.sh $(BUILD) $(BUILD)/dist $(VERSION) server

install-test: all ## play from an installed copy and from the packages, and check the tarball
	@tools/setup.sh deb install-test
	@packaging/install-test.sh $(BUILD)

clean: ## delete what was built
	rm -rf $(BUILD)

help: ## list these
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-15s %s\n", $$1, $$2 }' Makefile
