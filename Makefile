# The commands that people type. Each installs what it lacks, then builds through tools/build.mk.

BUILD ?= build
WORLD ?= world
JOBS ?= $(shell nproc 2>/dev/null || echo 2)
build = $(MAKE) --no-print-directory -f tools/build.mk $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS)) BUILD=$(BUILD)

.PHONY: all play server serve test fuzz soak crash-test lint format bench textures sounds gallery clean help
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
	@tools/setup.sh server fuzz
	+@tools/fuzz.sh $(BUILD) $(ARGS)

soak: server ## watch a server's memory while bots come and go; ARGS="..." passes options
	@tools/soak.sh $(BUILD) $(ARGS)

crash-test: server ## kill a server again and again under editing bots; ARGS="..." passes options
	@tools/crash-test.sh $(BUILD) $(ARGS)

lint: ## check layout, lints, warnings and the direction of includes
	@tools/setup.sh server client test lint
	+@$(build) lint

format: ## lay out all C
	@tools/setup.sh lint
	+@$(build) format

bench: all ## run the benchmarks; the volumes come from $HEWN_TEST_DATA
	@tools/bench.sh $(BUILD)

textures: all ## paint textures/ again
	$(BUILD)/bin/hewn-art textures

sounds: server ## synthesise sounds/ again
	$(BUILD)/bin/hewn-sound sounds

gallery: all ## render docs/gallery again
	@tools/gallery.sh $(BUILD)

clean: ## delete what was built
	rm -rf $(BUILD)

help: ## list these
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-15s %s\n", $$1, $$2 }' Makefile
