MODULES := . examples cmd/parasuite verify bench
# Suites that the library's tests run in a child process; ./... leaves them out.
FIXTURES := ./suite/testdata/fixtures ./suite/testdata/names ./internal/testkit/scenario/testdata/player
LINT_VERSION := v2.15.0
LINT := $(CURDIR)/.bin/golangci-lint-$(LINT_VERSION)

each = @set -e; for module in $(MODULES); do echo "$$module: $(1)"; (cd $$module && $(1)); done

.PHONY: test examples lint cross stress fuzz bench

test: ## The tests of every module.
	$(call each,go test ./...)

examples: ## The examples, under the race detector.
	cd examples && go test -race ./...

lint: $(LINT) ## gofmt, go vet and golangci-lint on all code, and parasuite vet on the examples.
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	$(call each,go mod tidy -diff && go vet ./... && $(LINT) run ./...)
	go vet $(FIXTURES) && $(LINT) run $(FIXTURES)
	cd cmd/parasuite && go build -o ../../.bin/parasuite .
	cd examples && ../.bin/parasuite vet ./...

cross: ## Type-check the library and the command, tests too, for Windows and macOS.
	@set -e; for os in windows darwin; do for module in . cmd/parasuite; do \
		echo "$$module: GOOS=$$os"; (cd $$module && GOOS=$$os go build ./... && GOOS=$$os go vet ./...); done; done

stress: ## At least 10,000 random suites against the model, under the race detector.
	cd verify && go test -race -count=1 -timeout=1h -v -run=TestRandomSuites . -suites=10000 -seed=$${SEED:-$$(date +%s)}

fuzz: ## A minute each on -run and -skip, and on the shard value.
	go test ./suite -run='^$$' -fuzz=FuzzPatterns -fuzztime=1m
	go test ./internal/selection -run='^$$' -fuzz=FuzzShard -fuzztime=1m

bench: ## Cost beside plain t.Run, testify and Ginkgo.
	cd bench && go run . $(BENCHFLAGS)

$(LINT):
	GOBIN=$(CURDIR)/.bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv .bin/golangci-lint $@
