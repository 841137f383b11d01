MODULES := . examples cmd/parasuite verify bench
# Suites that the library's tests run in a child process; ./... leaves them out.
FIXTURES := ./suite/testdata/fixtures ./suite/testdata/names ./suite/testdata/servers ./internal/testkit/scenario/testdata/player

# The linter's cache holds absolute paths, so checkouts must not share it.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.bin/lint-cache

each = @set -e; for module in $(1); do echo "$$module: $(2)"; (cd $$module && $(2)); done

.PHONY: test examples lint cross stress fuzz bench

test: ## The quick tests of the library, the command and the docs.
	$(call each,. cmd/parasuite verify,go test -short ./...)

examples: ## The examples, under the race detector.
	cd examples && go test -race ./...

lint: ## gofmt, go vet and golangci-lint on all code, and parasuite vet on the examples.
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "gofmt: $$unformatted"; exit 1; }
	$(call each,$(MODULES),go mod tidy -diff && go vet ./... && golangci-lint run ./...)
	go vet -tags basic $(FIXTURES) && golangci-lint run $(FIXTURES)
	cd cmd/parasuite && go build -o ../../.bin/parasuite .
	cd examples && ../.bin/parasuite vet ./...

cross: ## Type-check the library and the command, tests too, for Windows and macOS.
	$(call each,. cmd/parasuite,GOOS=windows go vet ./... && GOOS=darwin go vet ./...)

stress: ## 10,000 random suites against the oracle under the race detector, and 2,000 of testify's through migrate.
	cd verify && go test -race -count=1 -timeout=1h -v -run=TestRandomSuites . -suites=10000 -seed=$${SEED:-$$(date +%s)}
	cd cmd/parasuite && go test -count=1 -timeout=1h -v -run=TestRandomSuites . -suites=2000 -seed=$${SEED:-$$(date +%s)}

fuzz: ## A minute each on -run and -skip, and on the shard value.
	go test ./suite -run='^$$' -fuzz=FuzzPatterns -fuzztime=1m
	go test ./internal/selection -run='^$$' -fuzz=FuzzShard -fuzztime=1m

bench: ## Cost beside plain t.Run, testify and Ginkgo; the command's growth; the estimates of parasuite profile.
	cd bench && go run . $(BENCHFLAGS)
	cd cmd/parasuite && go test -p 1 -run='^$$' -bench=. -benchtime=1x ./checks ./internal/plan ./internal/profile
