# The web page and the VS Code extension. The game itself needs none of this.

.PHONY: web serve vscode test-web lint-typescript format-typescript

# --- TypeScript. It is built in a copy, so that npm's packages stay out of the source.

SCRIPTS := $(BUILD)/typescript
SCRIPT_FOLDERS := game/web game/vscode tests/browser
SCRIPT_SOURCES := $(filter-out %.c %.h,$(wildcard $(addsuffix /*.*,$(SCRIPT_FOLDERS)))) game/tsconfig.json game/eslint.config.js
NPX := cd $(SCRIPTS) && npx --no-install
ESBUILD := $(SCRIPTS)/node_modules/.bin/esbuild --bundle --log-level=warning

$(SCRIPTS)/installed: game/package.json game/package-lock.json game/.npmrc | $(AFTER_DEPS)
	@sh .ci/deps require npm
	@mkdir -p $(@D) && cp $^ $(@D)
	cd $(@D) && npm ci --silent
	@touch $@

$(SCRIPTS)/copied: $(SCRIPT_SOURCES) $(SCRIPTS)/installed
	@rm -rf $(addprefix $(@D)/,$(notdir $(SCRIPT_FOLDERS)))
	@cp -R $(SCRIPT_FOLDERS) game/tsconfig.json game/eslint.config.js $(@D)
	@touch $@

lint-typescript: $(SCRIPTS)/copied
	$(NPX) tsc
	$(NPX) eslint web vscode browser --ignore-pattern '**/*.js'
	@$(SCRIPTS)/node_modules/.bin/prettier --check --print-width 100 $(SCRIPT_SOURCES)

format-typescript: $(SCRIPTS)/installed
	@$(SCRIPTS)/node_modules/.bin/prettier --write --print-width 100 --log-level warn $(SCRIPT_SOURCES)

# --- The web page

WEB := $(BUILD)/web
WASM := $(BUILD)/wasm
CJSON_SOURCE ?= $(WASM)/cjson
WASM_OBJECTS := $(patsubst %.c,$(WASM)/%.o,$(AI_SOURCES) $(PORTABLE_SOURCES) $(wildcard game/web/*.c))
WASM_FLAGS := -Os
# Asyncify lets the game's loop wait for a key without blocking the browser.
WASM_LINK_FLAGS := --no-entry --js-library game/web/page.js \
    -sASYNCIFY -sASYNCIFY_IMPORTS=page_wait -sASYNCIFY_STACK_SIZE=1048576 \
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=33554432 -sTOTAL_STACK=8388608 \
    -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 \
    -sEXPORTED_FUNCTIONS=_web_run,_web_kind_of,_web_syntax_error,_malloc,_free \
    -sEXPORTED_RUNTIME_METHODS=ccall,allocateUTF8,UTF8ToString,FS,ENV \
    --embed-file trees@/bestiary/trees --embed-file maps@/bestiary/maps

$(WASM)/cjson/cJSON.c: | $(AFTER_DEPS)
	game/web/fetch-cjson $(@D)

$(WASM)/cJSON.o: $(CJSON_SOURCE)/cJSON.c
	@sh .ci/deps require emcc
	@mkdir -p $(@D)
	@emcc $(WASM_FLAGS) -c -o $@ $<

$(WASM_OBJECTS): $(WASM)/%.o: %.c | $(WASM)/cJSON.o
	@mkdir -p $(@D)
	@echo "emcc $<"
	@emcc $(LANGUAGE_FLAGS) $(FEATURES_Linux) -isystem $(CJSON_SOURCE) $(WARNINGS) $(WASM_FLAGS) -MMD -MP -c -o $@ $<

-include $(WASM_OBJECTS:.o=.d)

# Debian's emcc needs modules from this folder, which a Node.js from elsewhere does not search.
$(WEB)/bestiary.js: export NODE_PATH := /usr/share/nodejs
$(WEB)/bestiary.js: $(WASM_OBJECTS) $(WASM)/cJSON.o game/web/page.js game/front-ends.mk $(SHIPPED_FILES)
	@mkdir -p $(@D)
	@echo "emcc $@"
	@emcc $(WASM_FLAGS) $(WASM_LINK_FLAGS) -o $@ $(filter %.o,$^)

$(WEB)/index.html: $(SCRIPTS)/copied $(CJSON_SOURCE)/cJSON.c
	@$(ESBUILD) $(SCRIPTS)/web/main.ts --minify --format=esm --external:./bestiary.js --outdir=$(@D)
	@(cat $(CJSON_SOURCE)/LICENSE && cd $(SCRIPTS) && $(LICENSES)) > $(@D)/licenses.txt
	@cp game/web/index.html $@

# The licenses of the npm packages that are bundled.
LICENSES := npm ls --omit=dev --all --parseable | sed -n 's,.*/typescript/\(node_modules/\),\1,p' | \
    while read -r package; do find "$$package" -maxdepth 1 -iname 'licen[cs]e*'; done | xargs tail -n +1

web: $(WEB)/bestiary.js $(WEB)/index.html
	@echo "Any web server can serve the files in $(WEB). To try them, run: make serve"

PORT ?= 8000
serve: web
	python3 -m http.server --bind 127.0.0.1 --directory $(WEB) $(PORT)

test-web: web $(PROGRAM)
	@$(ESBUILD) $(SCRIPTS)/browser/page.test.ts --platform=node --format=esm --packages=external --outfile=$(SCRIPTS)/page.test.mjs
	BUILD=$(BUILD) node --test $(SCRIPTS)/page.test.mjs

# --- The VS Code extension. A .vsix file is a zip with the extension in a folder of that name.

EXTENSION := $(BUILD)/vscode/extension
$(BUILD)/bestiary.vsix: $(SCRIPTS)/copied
	@rm -rf $@ $(EXTENSION)
	@$(ESBUILD) $(SCRIPTS)/vscode/extension.ts --minify --platform=node --external:vscode --outdir=$(EXTENSION)
	@(cd $(SCRIPTS) && $(LICENSES)) > $(EXTENSION)/licenses.txt
	@sed 's/"version": ".*"/"version": "$(VERSION)"/' game/vscode/package.json > $(EXTENSION)/package.json
	@cd $(BUILD)/vscode && zip -qr ../$(@F) extension

vscode: $(BUILD)/bestiary.vsix
	@echo "To install it, run: code --install-extension $<"
