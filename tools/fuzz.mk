# The fuzz targets: one program for each tests/fuzz/*_fuzz.c. tools/fuzz.sh builds and runs them.

FUZZ := $(BUILD)/fuzz
FUZZ_CC ?= $(if $(shell command -v ccache),ccache) clang
# Clang's check of pointers also rejects NULL + 0, which is the end of every empty ARRAY.
FUZZ_SANITIZERS := -fsanitize=address,undefined -fno-sanitize=pointer-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer
FUZZ_TARGETS := $(patsubst tests/fuzz/%_fuzz.c,$(FUZZ)/bin/%,$(wildcard tests/fuzz/*_fuzz.c))

fuzz_objects = $(patsubst %.c,$(FUZZ)/obj/%.o,$(1))
# The rig has its own, which uses no thread.
FUZZ_REPLACED := src/common/base/jobs.c
FUZZ_OBJECTS := $(call fuzz_objects,$(filter-out $(FUZZ_REPLACED),$(call sources,tests/fuzz/rig src/common/* \
    src/server/* src/server/*/* $(addprefix src/client/,connection game light mesh script))) \
    src/client/ui/preferences.c src/client/ui/bindings.c src/client/platform/button.c)
# Calls to NAME go to the rig's __wrap_NAME.
FUZZ_WRAPPED := clock_seconds clock_unix_ms log_write crypto_shorthash chunk_distance command_reload BACKUP_COMMANDS
$(FUZZ)/bin/text: FUZZ_WRAPPED += sandbox_check
$(FUZZ)/obj/src/client/connection/link.o: FUZZ_FLAGS := -Dthread_start=no_thread_start -Dthread_join=no_thread_join

# What only loops over cells, or is no part of the product, would slow the fuzzer and tell it nothing.
FUZZ_UNGUIDED := tests/% src/server/worldgen/% src/client/light/% src/client/mesh/% \
    src/client/game/held_chunk.c src/common/world/chunk.c src/common/world/chunk_map.c src/common/world/coords.c \
    src/common/base/memory.c
# These guide it by their branches, but compare too often for each comparison to be noted.
$(call fuzz_objects,src/common/base/bytes.c src/common/base/text.c src/common/world/chunk_codec.c \
    src/common/protocol/sky_codec.c src/common/protocol/wire.c src/server/game/sky_column.c \
    src/server/game/nature/sweeps.c): FUZZ_FLAGS := -fno-sanitize-coverage=trace-cmp

.PHONY: fuzzers
fuzzers: $(FUZZ_TARGETS)
	@:

$(FUZZ)/obj/%.o: %.c tools/fuzz.mk
	@mkdir -p $(@D)
	@echo "compile $< for fuzzing"
	@$(FUZZ_CC) $(LANGUAGE) -Itests $(INCLUDES) -O1 -gline-tables-only $(FUZZ_SANITIZERS) \
	    $(if $(filter $(FUZZ_UNGUIDED),$<),,-fsanitize=fuzzer-no-link) $(FUZZ_FLAGS) -MMD -MP -c $< -o $@

$(FUZZ)/all.a: $(FUZZ_OBJECTS)
	@rm -f $@
	@$(AR) rcsT $@ $^

# The rig stands in for ENet, so no target can open a socket of the game's.
$(FUZZ_TARGETS): $(FUZZ)/bin/%: $(FUZZ)/obj/tests/fuzz/%_fuzz.o $(FUZZ)/obj/tests/fuzz/rig/fuzz.o $(FUZZ)/all.a
	@mkdir -p $(@D)
	@echo "link $@"
	@$(FUZZ_CC) -pthread $(FUZZ_SANITIZERS) -fsanitize=fuzzer $(FUZZ_WRAPPED:%=-Wl,--wrap=%) $^ -Wl,--as-needed \
	    $(shell pkg-config --libs $(filter-out libenet,$(HEADLESS_MODULES)) sdl2) -lm -o $@

-include $(FUZZ_OBJECTS:.o=.d) $(wildcard $(FUZZ)/obj/tests/fuzz/*.d)
