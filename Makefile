# make deps run     installs what is missing, builds, and plays
# make deps test    the same, and runs the tests
# make deps web     builds the browser version; also serve, and vscode for the editor's extension
# make install      into PREFIX; also uninstall, and dist for a source tarball
# docs/architecture.md lists the checks: sanitize, lint, coverage, fuzz and bench.

version_part = $(shell sed -n 's/^.define BT_VERSION_$(1) //p' ai/include/bestiary/system.h)
MINOR_VERSION := $(call version_part,MAJOR).$(call version_part,MINOR)
VERSION := $(MINOR_VERSION).$(call version_part,PATCH)
RELEASE_DATE := $(shell sed -n 's/^.. $(VERSION), //p' CHANGELOG.md)
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g

# Set SYSTEM to cross-compile. The BSDs show all their functions unless asked for fewer.
SYSTEM := $(shell uname)
FEATURES_Linux := -D_XOPEN_SOURCE=700
FEATURES_Darwin := -D_DARWIN_C_SOURCE
ifeq ($(SYSTEM),Darwin)
# The ncurses of macOS is too old, and Homebrew keeps its own out of the usual path.
export PKG_CONFIG_PATH := $(shell brew --prefix 2>/dev/null)/opt/ncurses/lib/pkgconfig:$(PKG_CONFIG_PATH)
NAME_LIBRARY = -Wl,-install_name,$(call quote,$(PREFIX)/lib/$(@F))
else
NAME_LIBRARY = -Wl,-soname,$(@F)
endif

# Asked only when a recipe runs, so that `deps` can install the libraries first in the same call.
package = $(shell PKG_CONFIG_PATH=$(call quote,$(PKG_CONFIG_PATH)) pkg-config $(1) $(2) 2>/dev/null | \
    sed -E 's/(^|[^\\] )-I/\1-isystem /g; s/-D_XOPEN_SOURCE=[0-9]*//')
# As one word for the shell, whatever it holds.
quote = '$(subst ','\'',$(1))'
# Writes its input to the target, unless that holds the same, so that nothing is rebuilt in vain.
UPDATE = { cat > $@.new && if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi; }

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
    -Wno-missing-field-initializers -Wno-enum-enum-conversion -Wno-enum-float-conversion
# Without -ffp-contract=off, a fused multiply-add would make runs differ between compilers.
LANGUAGE_FLAGS := -std=c17 -ffp-contract=off -I. -Iai/include \
    -DBESTIARY_VERSION='"$(VERSION)"' -DBESTIARY_RELEASE_DATE='"$(RELEASE_DATE)"'
COMPILE_FLAGS = $(LANGUAGE_FLAGS) $(FEATURES_$(SYSTEM)) -DNCURSES_WIDECHAR=1 \
    $(call package,--cflags,libcjson ncursesw) $(OWN_FLAGS) $(CPPFLAGS)
SYSTEM_LIBS := -lm
GAME_LIBS = $(call package,--libs,libcjson ncursesw) $(SYSTEM_LIBS)
TEST_LIBS = $(call package,--libs,cmocka vterm) -lutil -pthread

AI_SOURCES := $(filter-out ai/examples/%,$(wildcard ai/*/*.c))
PORTABLE_SOURCES := $(filter-out game/web/%,$(wildcard game/*/*.c game/*/*/*.c))
GAME_SOURCES := $(PORTABLE_SOURCES) $(wildcard game/ui/term/curses/*.c)
SUPPORT_SOURCES := $(wildcard tests/support/*.c)
TEST_SOURCES := $(wildcard tests/*/*_test.c)
FUZZ_SOURCES := $(filter-out $(TEST_SOURCES),$(wildcard tests/fuzz/*.c))
SHIPPED_FILES := $(wildcard trees/*.json trees/*/*.json maps/*.json maps/*/*.json maps/*/*/*.json)
ALL_CODE := $(shell find ai game tests -name '*.[ch]' -o -name '*.cpp')

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
PROGRAM := $(BUILD)/bestiary
AI_LIBRARY := $(BUILD)/libbestiary-ai.a
# It has a name of its own, so that -lbestiary-ai goes on meaning the static one.
SHARED_NAME := libbestiary-ai-shared.so
SHARED_LIBRARY := $(BUILD)/$(SHARED_NAME).$(MINOR_VERSION)
LIBRARIES := $(BUILD)/libgame.a $(AI_LIBRARY)
IN_SOURCE := $(BUILD)/in-source/home.o $(LIBRARIES)
TESTS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
GOLDEN_TESTS := $(filter %/golden_test %/release_test,$(TESTS))
RELEASED_HOSTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/releases/*/hosts/*.c))
TEST_PATHS := -DBESTIARY_PROGRAM='"$(PROGRAM)"' -DBUILD_FOLDER='"$(BUILD)"'

.PHONY: all run clean deps have-game-libraries have-test-libraries install uninstall dist test \
    golden sanitize coverage fuzz bench generated pictures check-generated check-includes lint strict objects format
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAM) $(BUILD)/installed/bestiary

run: $(PROGRAM)
	@$(PROGRAM)

clean:
	rm -rf $(BUILD)

# --- Building

$(PROGRAM): $(BUILD)/game/main.o $(IN_SOURCE)
$(BUILD)/installed/bestiary: $(BUILD)/game/main.o $(BUILD)/installed/home.o $(LIBRARIES)
$(PROGRAM) $(BUILD)/installed/bestiary: | check-includes
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(GAME_LIBS) $(LDLIBS)

$(AI_LIBRARY): $(call objects,$(AI_SOURCES))
$(BUILD)/libgame.a: $(call objects,$(GAME_SOURCES))
$(BUILD)/libsupport.a: $(call objects,$(SUPPORT_SOURCES) $(FUZZ_SOURCES))
$(BUILD)/%.a:
	@rm -f $@
	@$(AR) rcs $@ $^

# So that a host can link the library into a plug-in of its own, and keep it hidden there.
$(BUILD)/ai/%.o: OWN_FLAGS := -fPIC -fvisibility=hidden -Wvla

$(SHARED_LIBRARY): $(patsubst %.c,$(BUILD)/shared/%.o,$(AI_SOURCES))
	$(CC) $(CFLAGS) $(LDFLAGS) -shared $(NAME_LIBRARY) -o $@ $^ $(call package,--libs,libcjson) $(SYSTEM_LIBS)

$(BUILD)/shared/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) -fPIC -fvisibility=hidden -include ai/base/exported.h -MMD -MP -c -o $@ $<

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "$(CC) $<"
	@$(CC) $(COMPILE_FLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/flags: have-game-libraries
	@mkdir -p $(@D)
	@echo $(call quote,$(VERSION) $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(LDLIBS)) | $(UPDATE)

# The two programs differ only in where they find the shipped trees and maps.
$(BUILD)/in-source/home.c: HOME_FOLDER = $(CURDIR)
$(BUILD)/installed/home.c: HOME_FOLDER = $(PREFIX)/share/bestiary
$(BUILD)/%/home.c: have-game-libraries
	@mkdir -p $(@D)
	@printf '#include <stdbool.h>\nconst char shipped_folder[] = "%s";\nconst bool is_installed = %s;\n' \
	    $(call quote,$(subst ",\",$(subst \,\\,$(HOME_FOLDER)))) $(if $(filter installed,$*),true,false) | $(UPDATE)

$(BUILD)/%/home.o: $(BUILD)/%/home.c $(BUILD)/flags
	@$(CC) $(CFLAGS) -c -o $@ $<

-include $(shell find $(BUILD)/ai $(BUILD)/game $(BUILD)/shared $(BUILD)/tests -name '*.d' 2>/dev/null)

# --- Packages

AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

# What the other goals of this call need, beyond the game and its tests.
GOAL_NEEDS := $(if $(filter web serve test-web,$(MAKECMDGOALS)),emcc npm) \
    $(if $(filter test-web,$(MAKECMDGOALS)),chromium) $(if $(filter vscode,$(MAKECMDGOALS)),npm zip)

export GOALS := $(MAKECMDGOALS)

deps:
	@sh .ci/deps install $(GOAL_NEEDS) $(DEPS_ALSO)

have-game-libraries: | $(AFTER_DEPS)
	@CC=$(call quote,$(CC)) sh .ci/deps require compiler pkg-config ncursesw libcjson

have-test-libraries: | $(AFTER_DEPS)
	@sh .ci/deps require cmocka vterm

# --- Installing

PC_FILES := $(BUILD)/bestiary-ai.pc $(BUILD)/bestiary-ai-shared.pc
CMAKE_FILES := $(BUILD)/BestiaryAIConfig.cmake $(BUILD)/BestiaryAIConfigVersion.cmake

# Each is SOURCE:PLACE, with the place under PREFIX.
INSTALLED := $(BUILD)/installed/bestiary:bin/bestiary \
    $(AI_LIBRARY):lib/libbestiary-ai.a \
    $(SHARED_LIBRARY):lib/$(notdir $(SHARED_LIBRARY)) \
    $(foreach file,$(PC_FILES),$(file):lib/pkgconfig/$(notdir $(file))) \
    $(foreach file,$(CMAKE_FILES),$(file):lib/cmake/BestiaryAI/$(notdir $(file))) \
    docs/bestiary.1:share/man/man1/bestiary.1 \
    docs/bestiary.bash:share/bash-completion/completions/bestiary \
    $(foreach file,$(wildcard ai/include/*/*.h),$(file):$(file:ai/%=%)) \
    $(foreach file,$(SHIPPED_FILES),$(file):share/bestiary/$(file)) \
    $(foreach file,$(wildcard docs/*.md docs/*.png docs/*.gif),$(file):share/doc/bestiary/$(notdir $(file))) \
    $(foreach file,$(wildcard ai/examples/*.* ai/examples/*/*),$(file):share/doc/bestiary/$(file))
ROOT = $(call quote,$(DESTDIR)$(PREFIX))
CHECK_PREFIX = $(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must start with /, but is "$(PREFIX)"))
space := $() $()

$(PC_FILES): $(BUILD)/%.pc: have-game-libraries
	@mkdir -p $(@D)
	@printf '%s\n' $(call quote,prefix=$(subst $(space),\ ,$(PREFIX))) '' 'Name: $*' \
	    'Description: Behavior trees, written in JSON, that can say why they did what they did' \
	    'Version: $(VERSION)' 'Requires: libcjson' 'Cflags: -I$${prefix}/include' \
	    'Libs: -L$${prefix}/lib -l$* $(strip $(SYSTEM_LIBS))' | $(UPDATE)

$(CMAKE_FILES): $(BUILD)/%: ai/cmake/%.in have-game-libraries
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(VERSION)/; s/@MINOR_VERSION@/$(MINOR_VERSION)/' $< | $(UPDATE)

install: $(BUILD)/installed/bestiary $(AI_LIBRARY) $(SHARED_LIBRARY) $(PC_FILES) $(CMAKE_FILES)
	$(CHECK_PREFIX)
	@umask 022; for pair in $(INSTALLED); do \
	    place=$(ROOT)/$${pair#*:}; \
	    mkdir -p "$${place%/*}" && rm -f "$$place" && cp "$${pair%:*}" "$$place" && chmod 644 "$$place" || exit; \
	done; chmod 755 $(ROOT)/bin/bestiary
	@ln -sf $(notdir $(SHARED_LIBRARY)) $(ROOT)/lib/$(SHARED_NAME)
	@echo Installed in $(ROOT).

# It takes away only what `install` lays down, and Bestiary's own folders if that empties them.
uninstall:
	$(CHECK_PREFIX)
	@for pair in $(INSTALLED); do rm -f $(ROOT)/"$${pair#*:}" || exit; done
	@rm -f $(ROOT)/lib/$(SHARED_NAME)
	@find $(ROOT)/lib/cmake/BestiaryAI $(ROOT)/share/bestiary $(ROOT)/share/doc/bestiary $(ROOT)/include/bestiary \
	    -depth -type d -exec rmdir {} \; 2>/dev/null; true

DIST := bestiary-$(VERSION)
dist:
	@rm -rf $(BUILD)/$(DIST) $(BUILD)/bestiary-*.tar.gz && mkdir -p $(BUILD)/$(DIST)
	@cp -R Makefile README.md CHANGELOG.md ai game maps trees tests docs .ci .clang-format .clang-tidy $(BUILD)/$(DIST)
	@cd $(BUILD) && tar -cf - $(DIST) | gzip > $(DIST).tar.gz && rm -r $(DIST)
	@echo Wrote $(BUILD)/$(DIST).tar.gz

# --- Testing

$(call objects,$(SUPPORT_SOURCES) $(TEST_SOURCES)): | have-test-libraries
$(BUILD)/tests/%.o: WARNINGS := -Wall
$(BUILD)/tests/%.o: OWN_FLAGS = $(TEST_PATHS) $(call package,--cflags,cmocka vterm)

$(TESTS) $(BUILD)/tests/install/installed: %: %.o $(BUILD)/libsupport.a $(IN_SOURCE)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(TEST_LIBS) $(GAME_LIBS) $(LDLIBS)

# The hosts that were written against a release see only the public headers, as they did then.
$(RELEASED_HOSTS): $(BUILD)/%: %.c $(AI_LIBRARY)
	@mkdir -p $(@D)
	@$(CC) -std=c11 -Iai/include $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call package,--libs,libcjson) $(SYSTEM_LIBS)
$(BUILD)/tests/game/release_test: | $(RELEASED_HOSTS)

$(BUILD)/pasture: ai/examples/pasture/pasture.c $(AI_LIBRARY)
	@$(CC) -std=gnu11 -ffp-contract=off -Iai/include $(WARNINGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call package,--libs,libcjson) $(SYSTEM_LIBS)
$(BUILD)/tests/game/recording_test $(BUILD)/tests/terminal/viewer_test: | $(BUILD)/pasture

# One more at a time than there are cores, since the terminal's tests mostly wait.
test: $(PROGRAM) $(TESTS)
	@printf '%s\n' $(TESTS) | xargs -n 1 -P $$(($$(getconf _NPROCESSORS_ONLN) + 1)) \
	    sh -c '"$$0" > "$$0.log" 2>&1; status=$$?; cat "$$0.log"; test $$status = 0'

# For when a change of behaviour is meant. Read the diff of tests/golden/ afterwards.
golden: $(PROGRAM) $(GOLDEN_TESTS)
	@for test in $(GOLDEN_TESTS); do REWRITE_GOLDEN=1 $$test || exit; done

# These builds are slow, and turning a map round or drawing more rooms runs no other code.
sanitize coverage: export WAYS ?= 1
sanitize coverage: export ROOMS ?= 2

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
sanitize:
	ASAN_OPTIONS=allow_user_segv_handler=0 $(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g $(SANITIZERS)' test

coverage:
	@find $(BUILD)/coverage -name '*.gcda' -exec rm {} + 2>/dev/null; true
	$(MAKE) BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-O0 --coverage' test
	@sh .ci/check-coverage $(BUILD)/coverage

# --- Fuzzing

FUZZ ?= tree expression thing map save nodes recording
FUZZ_SECONDS ?= 600
# Tracing comparisons would halve the speed, and the dictionary knows the words already.
FUZZ_FLAGS := -O2 -g $(SANITIZERS) -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp
fuzz: $(PROGRAM)
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_FLAGS)' \
	    $(addprefix $(BUILD)/fuzz/fuzz-,$(FUZZ))
	for target in $(FUZZ); do tests/fuzz/driver/run $(BUILD)/fuzz $$target $(FUZZ_SECONDS) || exit; done

$(BUILD)/fuzz-%: tests/fuzz/driver/driver.c $(call objects,$(FUZZ_SOURCES)) $(IN_SOURCE)
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) -fsanitize=fuzzer -DFUZZ_TARGET=fuzz_$* -o $@ $^ $(GAME_LIBS)

# --- The benchmark

# libtcod is a peer to measure against, and nothing else. Without it, its figures are left out.
PEER := $(if $(call package,--modversion,libtcod),libtcod,none)
BENCH_SOURCES := $(wildcard tests/bench/*.c) tests/bench/peers/$(PEER).c
$(BUILD)/bench: $(call objects,$(BENCH_SOURCES)) $(IN_SOURCE)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(GAME_LIBS) $(call package,--libs,libtcod) $(LDLIBS)

bench: $(BUILD)/bench $(PROGRAM)
	@$(BUILD)/bench $(ONLY)

# --- Generated files

GENERATE = $(PROGRAM) schema tree > $(1)/trees/tree.schema.json && \
    $(PROGRAM) schema map > $(1)/maps/map.schema.json && \
    $(PROGRAM) schema dungeon > $(1)/maps/dungeon.schema.json && \
    $(PROGRAM) reference man > $(1)/docs/bestiary.1 && \
    $(PROGRAM) reference bash > $(1)/docs/bestiary.bash && \
    for page in nodes fields keys; do $(PROGRAM) reference $$page > $(1)/docs/$$page.md || exit; done

generated: $(PROGRAM)
	$(call GENERATE,.)

pictures: $(PROGRAM)
	docs/record-pictures $(PROGRAM)
	PICTURE=docs/browser.png $(MAKE) test-web

check-generated: $(PROGRAM)
	@mkdir -p $(addprefix $(BUILD)/generated/,trees maps docs)
	@$(call GENERATE,$(BUILD)/generated)
	@for file in $$(cd $(BUILD)/generated && echo */*); do \
	    cmp -s $$file $(BUILD)/generated/$$file || { echo "$$file is stale: run make generated" >&2; exit 1; }; done

include game/front-ends.mk

# --- Checking the code

UNCHECKED := $(if $(filter none,$(PEER)),tests/bench/peers/libtcod.c)
TIDY_CHECKS := $(addprefix tidy/,$(filter-out $(UNCHECKED),$(filter %.c,$(ALL_CODE))))
.PHONY: $(TIDY_CHECKS)

lint: strict check-generated $(TIDY_CHECKS)
	@clang-format --dry-run --Werror $(ALL_CODE)

check-includes:
	@sh .ci/check-includes

strict:
	$(MAKE) BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror' all $(BUILD)/strict/pasture

# Compiles every source and links nothing, for .ci/check-systems.
objects: $(call objects,game/main.c $(AI_SOURCES) $(GAME_SOURCES) $(SUPPORT_SOURCES) $(TEST_SOURCES) \
    $(FUZZ_SOURCES) $(wildcard tests/bench/*.c))

# The analyzer's usual budget for one function is 225,000 nodes, which takes several times as long.
ANALYZER_BUDGET := -Xclang -analyzer-config -Xclang max-nodes=30000
$(TIDY_CHECKS): tidy/%:
	@clang-tidy --quiet $* -- $(ANALYZER_BUDGET) $(COMPILE_FLAGS) $(TEST_PATHS) -DFUZZ_TARGET=fuzz_tree 2>/dev/null

format:
	@clang-format -i $(ALL_CODE)
