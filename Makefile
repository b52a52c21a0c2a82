# `make help` lists the targets. Each installs the system packages that it needs.

VERSION  ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PREFIX   ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
PACKAGES ?= ./...
FUZZTIME ?= 30s
CYCLES   ?= 200

# Go's test cache cannot see which driver the Vulkan loader picks, hence -count=1.
TEST = scripts/with-display go test -race -count=1 $(TESTFLAGS) $(PACKAGES)

export CGO_ENABLED = 1

.DEFAULT_GOAL := build
.NOTPARALLEL:
.PHONY: build run test test-discrete test-swiftshader test-current soak fuzz lint shaders check-shaders \
	check-api record-api bench install cross-windows dist clean help

build: ## Build bin/vkdemo. TAGS=nowindow leaves out the window and X11
	@scripts/install-packages compiler $(if $(findstring nowindow,$(TAGS)),,window) vulkan
	go build -tags '$(TAGS)' -ldflags '-X main.version=$(VERSION)' -o bin/vkdemo ./cmd/vkdemo

run: build ## Open the demo, or with no display render out/weft.png
	@scripts/run-demo

test: ## Run the tests under -race and validation. Takes PACKAGES and TESTFLAGS
	@scripts/install-packages test
	$(TEST)

test-discrete: ## The tests, on a driver that imitates a discrete GPU's memory, limits and transfer queue
	@scripts/install-packages test
	scripts/with-driver discrete $(TEST)

test-swiftshader: ## The tests, on SwiftShader
	@scripts/install-packages test
	scripts/with-driver swiftshader $(TEST)

test-current: ## The tests, on a recent lavapipe and validation layer. Needs micromamba
	@scripts/install-packages test
	scripts/with-driver current $(TEST)

soak: ## Fail if resident memory grows over CYCLES of loading and unloading, of frames, and of renderers
	@scripts/install-packages test
	go test -p 1 -run '^$$' -bench Soak -benchtime $(CYCLES)x -timeout 0 ./render ./window

fuzz: ## Run each fuzz test for FUZZTIME
	@scripts/install-packages compiler window vulkan
	scripts/fuzz $(FUZZTIME) $(PACKAGES)

lint: ## Run go vet, golangci-lint and shellcheck
	@scripts/install-packages compiler window lint
	go vet $(PACKAGES)
	go vet -tags nowindow $(PACKAGES)
	scripts/golangci-lint run $(PACKAGES)
	shellcheck scripts/* .ci/run

shaders: ## Compile GLSL to the committed SPIR-V
	@scripts/install-packages shaders
	scripts/shaders build

check-shaders: ## Fail if the committed SPIR-V is stale, missing, orphaned or invalid
	@scripts/install-packages shaders
	scripts/shaders check

check-api: ## Fail if a change would break programs that use the recorded API
	@scripts/install-packages compiler window
	scripts/api check

record-api: ## Add new exported names to the recorded API
	@scripts/install-packages compiler window
	scripts/api record

bench: build ## Run the draw-call sweep (takes BENCHFLAGS), then weft beside the C baseline
	@scripts/install-packages bench
	bin/vkdemo bench $(BENCHFLAGS)
	scripts/bench

install: build ## Install vkdemo and its shell completion under PREFIX
	scripts/install '$(DESTDIR)$(PREFIX)'

cross-windows: ## Build every package for Windows, and bin/vkdemo.exe
	@scripts/install-packages windows
	scripts/for-windows go build ./...
	scripts/for-windows go build -ldflags '-X main.version=$(VERSION)' -o bin/vkdemo.exe ./cmd/vkdemo

dist: ## Make Linux and Windows archives in dist/
	@scripts/install-packages compiler window windows archives
	scripts/dist '$(VERSION)'

clean: ## Remove bin/, dist/ and out/
	rm -rf bin dist out

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-17s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
