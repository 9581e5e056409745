# make deps run     installs what is missing, builds, and plays
# make deps test    the same, and runs the tests
# make lint         format, static analysis, strict warnings and the direction of includes

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g

# Asked only when a recipe runs, so that `deps` can install the libraries first in the same call.
package = $(shell pkg-config $(1) $(2) 2>/dev/null | sed 's/-I/-isystem /g; s/-D_XOPEN_SOURCE=[0-9]*//')

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
# Without -ffp-contract=off, a fused multiply-add would make runs differ between compilers.
COMPILE_FLAGS = -std=c17 -ffp-contract=off -D_XOPEN_SOURCE=700 -I. -Iai/include \
    -DBESTIARY_VERSION='"$(VERSION)"' $(call package,--cflags,libcjson ncursesw) $(CPPFLAGS)
GAME_LIBS = $(call package,--libs,libcjson ncursesw) -lm
TEST_LIBS = $(call package,--libs,cmocka vterm) -lutil

AI_SOURCES := $(filter-out ai/examples/%,$(wildcard ai/*/*.c))
GAME_SOURCES := $(wildcard game/*/*.c)
SUPPORT_SOURCES := $(wildcard tests/support/*.c)
TEST_SOURCES := $(wildcard tests/*/*_test.c)
ALL_CODE := $(shell find ai game tests -name '*.[ch]')

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
PROGRAM := $(BUILD)/bestiary
LIBRARIES := $(BUILD)/libgame.a $(BUILD)/libbestiary-ai.a
TESTS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))

.PHONY: all run test sanitize lint format deps have-game-libraries have-test-libraries clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAM)

run: $(PROGRAM)
	@$(PROGRAM)

# --- Building

$(PROGRAM): $(BUILD)/game/main.o $(LIBRARIES)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(GAME_LIBS)

$(BUILD)/libbestiary-ai.a: $(call objects,$(AI_SOURCES))
$(BUILD)/libgame.a: $(call objects,$(GAME_SOURCES))
$(BUILD)/libsupport.a: $(call objects,$(SUPPORT_SOURCES))
$(BUILD)/%.a:
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/%.o: %.c | have-game-libraries
	@mkdir -p $(@D)
	@echo "$(CC) $<"
	@$(CC) $(COMPILE_FLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Where the shipped trees and maps are. The stamp changes when the folder does.
DATA_FOLDER ?= $(CURDIR)
$(BUILD)/game/content/folders.o: CPPFLAGS += -DBESTIARY_DATA='"$(DATA_FOLDER)"'
$(BUILD)/game/content/folders.o: $(BUILD)/data-folder
$(BUILD)/data-folder: have-game-libraries
	@mkdir -p $(@D)
	@echo '$(DATA_FOLDER)' | cmp -s - $@ || echo '$(DATA_FOLDER)' > $@

-include $(shell find $(BUILD)/ai $(BUILD)/game $(BUILD)/tests -name '*.d' 2>/dev/null)

clean:
	rm -rf $(BUILD)

# --- Packages

AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

deps:
	@sh .ci/deps install $(DEPS_ALSO)

have-game-libraries: | $(AFTER_DEPS)
	@CC='$(CC)' sh .ci/deps require compiler pkg-config ncursesw libcjson

have-test-libraries: | $(AFTER_DEPS)
	@sh .ci/deps require cmocka vterm

# --- Testing

$(call objects,$(SUPPORT_SOURCES) $(TEST_SOURCES)): | have-test-libraries
$(BUILD)/tests/%.o: WARNINGS := -Wall
$(BUILD)/tests/%.o: CPPFLAGS += -DBESTIARY_PROGRAM='"$(PROGRAM)"' $(call package,--cflags,cmocka vterm)

$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(BUILD)/libsupport.a $(LIBRARIES)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(TEST_LIBS) $(GAME_LIBS)

test: $(PROGRAM) $(TESTS)
	@failed=0; for test in $(TESTS); do $$test || failed=1; done; exit $$failed

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
sanitize:
	ASAN_OPTIONS=allow_user_segv_handler=0 $(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g $(SANITIZERS)' test

# --- The benchmark

# libtcod is a peer to measure against, and nothing else. Without it, its rows are left out.
PEER = $(if $(call package,--modversion,libtcod),libtcod,none)
BENCH_SOURCES = $(wildcard tests/bench/*.c) tests/bench/peers/$(PEER).c
$(BUILD)/tests/bench/peers/libtcod.o: CPPFLAGS += $(call package,--cflags,libtcod)
$(BUILD)/bench: $(call objects,$(BENCH_SOURCES)) $(LIBRARIES)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(GAME_LIBS) $(call package,--libs,libtcod)

.PHONY: bench
bench: $(BUILD)/bench $(PROGRAM)
	@$(BUILD)/bench $(ONLY)

# --- Generated files

GENERATE = $(PROGRAM) schema tree > $(1)/trees/tree.schema.json && \
    $(PROGRAM) schema map > $(1)/maps/map.schema.json && \
    for page in nodes fields keys; do $(PROGRAM) reference $$page > $(1)/docs/$$page.md || exit; done

.PHONY: generated check-generated
generated: $(PROGRAM)
	$(call GENERATE,.)

check-generated: $(PROGRAM)
	@mkdir -p $(addprefix $(BUILD)/generated/,trees maps docs)
	@$(call GENERATE,$(BUILD)/generated)
	@cd $(BUILD)/generated && for file in */*; do \
	    cmp -s $$file '$(CURDIR)'/$$file || { echo "$$file is stale: run make generated" >&2; exit 1; }; done

# --- Checking the code

TIDY_CHECKS := $(addprefix tidy/,$(filter %.c,$(ALL_CODE)))
.PHONY: $(TIDY_CHECKS) strict

lint: strict check-generated $(TIDY_CHECKS)
	@clang-format --dry-run --Werror $(ALL_CODE)
	sh .ci/check-includes

strict:
	$(MAKE) BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror' all

$(TIDY_CHECKS): tidy/%:
	@clang-tidy --quiet $* -- $(COMPILE_FLAGS) -DBESTIARY_DATA='""' -DBESTIARY_PROGRAM='""' 2>/dev/null

format:
	@clang-format -i $(ALL_CODE)
