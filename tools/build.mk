# How everything is compiled and checked. The Makefile calls this once the packages are there.

BUILD ?= build
# Both sides read what strangers send. The sanitizers have checks of their own, which these would hide.
HARDENING := $(if $(SANITIZE),,-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fstack-clash-protection)
CFLAGS ?= -O3 -g $(HARDENING)
LDFLAGS ?= -Wl,-z,relro,-z,now
# SANITIZE=address,undefined or SANITIZE=thread, with a BUILD of its own.
SANITIZERS := $(if $(SANITIZE),-O1 -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
# Movement and terrain must give the same bits everywhere, so multiplies and adds are never fused.
LANGUAGE := -std=c11 -D_GNU_SOURCE -pthread -ffp-contract=off -fno-math-errno -Isrc
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
STRICT := $(WARNINGS) -Wconversion -Werror

LUA := $(firstword $(foreach name,lua5.4 lua-5.4 lua54 lua,$(shell pkg-config --exists $(name) && echo $(name))))
HEADLESS_MODULES := zlib libenet libzstd libsodium libutf8proc sqlite3 libpq inih libmicrohttpd libpng $(LUA)
SCREEN_MODULES := sdl2 SDL2_mixer epoxy cglm freetype2 fontconfig raqm
# Modules that are not installed are left out, so that a server builds with none of the graphical ones.
INSTALLED := $(foreach name,$(HEADLESS_MODULES) $(SCREEN_MODULES) check,$(shell pkg-config --exists $(name) && echo $(name)))
INCLUDES := $(patsubst -I%,-isystem %,$(sort $(shell pkg-config --cflags $(INSTALLED))))

sources = $(sort $(wildcard $(addsuffix /*.c,$(1))))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(call sources,$(1)))

SOURCES := $(call sources,src/* src/*/* src/*/*/* tools/*)
TEST_FOLDERS := tests tests/* tests/*/* tests/*/*/*
TEST_SOURCES := $(call sources,$(TEST_FOLDERS))
# The fuzz targets are linted with the tests, but are programs of their own: see tools/fuzz.mk.
CHECK_OBJECTS := $(filter-out $(BUILD)/obj/tests/fuzz/%,$(call objects,$(TEST_FOLDERS)))
HEADERS := $(sort $(wildcard src/*/*/*.h src/*/*/*/*.h tools/*/*.h tests/*/*.h tests/*/*/*.h))

COMMON := $(BUILD)/lib/common.a
SERVER := $(BUILD)/lib/server.a
CLIENT := $(BUILD)/lib/client.a
SCREEN := $(BUILD)/lib/screen.a
$(COMMON): $(call objects,src/common/*)
$(SERVER): $(call objects,src/server/* src/server/*/*)
$(CLIENT): $(call objects,$(addprefix src/client/,connection game light mesh script))
$(SCREEN): $(call objects,$(addprefix src/client/,platform gl render ui audio app))

BIN := $(BUILD)/bin
TESTS := $(BUILD)/tests/hewn-tests
HEADLESS := $(addprefix $(BIN)/hewn-,server world bot bench relay sound)
GRAPHICAL := $(BIN)/hewn $(BIN)/hewn-art
$(BIN)/hewn-server: $(call objects,src/server) $(SERVER) $(COMMON)
$(BIN)/hewn-world: $(call objects,tools/world) $(SERVER) $(COMMON)
$(BIN)/hewn-bot: $(call objects,tools/bot) $(CLIENT) $(COMMON)
$(BIN)/hewn-bench: $(call objects,tools/bench) $(CLIENT) $(COMMON)
$(BIN)/hewn-relay: $(call objects,tools/relay) $(COMMON)
$(BIN)/hewn-sound: $(call objects,tools/sound) $(COMMON)
$(BIN)/hewn: $(call objects,src/client) $(SCREEN) $(CLIENT) $(COMMON)
$(BIN)/hewn: $(if $(SANITIZE),$(BUILD)/obj/tests/support/keep_libraries.o)
$(BIN)/hewn-art: $(call objects,tools/art) $(SCREEN) $(COMMON)
$(TESTS): $(CHECK_OBJECTS) $(BUILD)/obj/tools/relay/shaper.o $(SCREEN) $(CLIENT) $(SERVER) $(COMMON)

$(HEADLESS): MODULES := $(HEADLESS_MODULES)
$(GRAPHICAL): MODULES := $(HEADLESS_MODULES) $(SCREEN_MODULES)
$(TESTS): MODULES := $(HEADLESS_MODULES) $(SCREEN_MODULES) check
$(BUILD)/obj/tests/%.o $(BUILD)/tidy/tests/%: LANGUAGE += -Itests -Itools

.PHONY: programs headless tests lint lint-rest format
.DELETE_ON_ERROR:
programs: headless $(GRAPHICAL)
	@:
headless: $(HEADLESS)
	@:
tests: $(TESTS)
	@:

$(BUILD)/obj/%.o: %.c tools/build.mk
	@mkdir -p $(@D)
	@echo "compile $<"
	@$(CC) $(LANGUAGE) $(INCLUDES) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(SANITIZERS) -MMD -MP -c $< -o $@

$(COMMON) $(SERVER) $(CLIENT) $(SCREEN):
	@mkdir -p $(@D)
	@rm -f $@
	@$(AR) rcs $@ $^

$(HEADLESS) $(GRAPHICAL) $(TESTS):
	@mkdir -p $(@D)
	@echo "link $@"
	@$(CC) -pthread $(SANITIZERS) $(LDFLAGS) $^ -Wl,--as-needed $(shell pkg-config --libs $(MODULES)) -lm -o $@

lint: lint-rest $(SOURCES:%=$(BUILD)/strict/%) $(SOURCES:%=$(BUILD)/tidy/%) $(TEST_SOURCES:%=$(BUILD)/tidy/%)
	@echo "lint passed"

lint-rest:
	@clang-format --dry-run --Werror $(SOURCES) $(TEST_SOURCES) $(HEADERS)
	@luacheck --quiet mods examples
	@shellcheck .ci/run tools/*.sh packaging/*.sh packaging/debian/*.p*
	@tools/check-shaders.sh
	@tools/check-includes.sh

$(BUILD)/strict/%.c: %.c $(HEADERS) tools/build.mk
	@mkdir -p $(@D)
	@gcc $(LANGUAGE) $(INCLUDES) $(STRICT) $(HARDENING) -O2 -S $< -o /dev/null
	@touch $@

$(BUILD)/tidy/%.c: %.c $(HEADERS) .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LANGUAGE) $(INCLUDES) >$@ 2>&1 || { cat $@; exit 1; }

format:
	@clang-format -i $(SOURCES) $(TEST_SOURCES) $(HEADERS)

-include tools/fuzz.mk
-include $(patsubst %.c,$(BUILD)/obj/%.d,$(SOURCES) $(TEST_SOURCES))
