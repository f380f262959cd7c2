# SHARED is the folder with MLIR's public test files and their runner.
SHARED ?= ../shared
# BASE is the commit whose specs and API apicheck compares with.
BASE ?= 0fb23da
FUZZTIME ?= 10m
# BYTECODE_CASES picks a fifth of each suite, since each case starts mlir-opt four times. Empty is all.
BYTECODE_CASES ?= [27]$$

MODULES := . examples/tally
PEER := OPGEN_REQUIRE_PEER=1 OPGEN_SHARED=$(abspath $(SHARED))
each = for m in $(MODULES); do (cd $$m && $(1)) || exit 1; done

.PHONY: test generate check lint race cross conformance corpus proofs import-sweep bench apicheck fuzz bin/opgen-opt

# Tests that need MLIR or LLVM are skipped where those are not installed.
test:
	$(call each,go test -timeout 30m ./...)

generate:
	$(call each,go generate ./...)

check:
	go run ./cmd/opgen check
	go run ./cmd/opgen check --out internal/testing/testdialect internal/testing/testdialect/defs
	cd examples/tally && go tool opgen check

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "not formatted: $$unformatted"; exit 1; }
	go build -o bin/ honnef.co/go/tools/cmd/staticcheck
	$(call each,go vet ./... && $(CURDIR)/bin/staticcheck ./...)

race:
	go test -race -short ./ir/... ./internal/support/parallel

# Nothing runs this code, so the compiler is spared optimising it. A dialect
# depends on nothing of its platform but the size of an int.
CROSS := CGO_ENABLED=0 GOGC=400 go build -gcflags='all=-N -l -dwarf=false'
cross:
	GOOS=linux GOARCH=386 $(CROSS) ./...
	for target in windows/amd64 darwin/arm64 js/wasm wasip1/wasm; do \
		GOOS=$${target%/*} GOARCH=$${target#*/} $(CROSS) ./cmd/opgen ./ir/... ./dialects/funcs || exit 1; done

bin/opgen-opt:
	go build -o $@ ./cmd/opgen-opt

# Everything that needs MLIR 22 or the corpus. Nothing may skip here.
conformance: corpus
	$(PEER) $(MAKE) test

corpus: bin/opgen-opt
	$(SHARED)/conform bin/opgen-opt core standard llvm -v --min 99.8
	$(SHARED)/conform bin/opgen-opt llvm --llvm-ir -v --min 99
	$(SHARED)/conform bin/opgen-opt arrays -v --min 99
	$(SHARED)/conform bin/opgen-opt arrays-invalid -v --min 95
	$(SHARED)/conform bin/opgen-opt arrays-run -v --min 95
	$(SHARED)/conform bin/opgen-opt stablehlo stablehlo-invalid stablehlo-run -v --min 99
	$(SHARED)/conform bin/opgen-opt jax jax-artifacts -v --min 100
	$(SHARED)/conform bin/opgen-opt core standard llvm arrays --bytecode -k '$(BYTECODE_CASES)' -v --min 99.5
	$(SHARED)/conform bin/opgen-opt canonical -v --min 96
	$(SHARED)/conform bin/opgen-opt standard-invalid llvm-invalid -v --min 99.5 > bin/invalid.txt; status=$$?; \
		tail -n 1 bin/invalid.txt; test $$status = 0
	tail -n 1 bin/invalid.txt | tr ';' '\n' | awk '{ split($$2, cases, "/"); if ($$4 < 0.9 * cases[2]) exit 1 }'

# No shipped rule may be refuted, and 93% must be proved.
proofs:
	go build -o bin/ ./cmd/opgen
	bin/opgen prove --timeout 20s > bin/proofs.txt; status=$$?; grep -v ': proved: ' bin/proofs.txt; test $$status = 0
	tail -n 1 bin/proofs.txt | awk '{ exit $$3 < 0.93 * $$1 }'
	$(PEER) OPGEN_PROOFS=1 go test -timeout 60m -v -run TestSamplingKillsMutants ./gen

import-sweep:
	$(PEER) OPGEN_IMPORT_ALL=1 go test -timeout 60m -v -run TestImportSweep ./internal/testing/endtoend

# FILES, if given, are measured in place of the standard workloads. ONLY names some parts, with commas.
bench: bin/opgen-opt
	go run ./internal/testing/bench -tool bin/opgen-opt -shared $(SHARED) $(if $(ONLY),-only $(ONLY)) $(FILES)

apicheck:
	go run ./cmd/opgen diff $(BASE)
	go build -o bin/ golang.org/x/exp/cmd/apidiff
	old=$$(mktemp -d) && trap 'rm -rf $$old' EXIT && git archive $(BASE) | tar -x -C $$old && \
		(cd $$old && $(CURDIR)/bin/apidiff -m -w api $$(go list -m)) && \
		bin/apidiff -m -incompatible $$old/api $$(go list -m) > $$old/report && \
		cat $$old/report && ! grep -q '^- ' $$old/report

fuzz:
	go test -run '^$$' -fuzz FuzzText -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./dialects/all
	go test -run '^$$' -fuzz FuzzRead -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./ir/bytecode
	go test -run '^$$' -fuzz FuzzArtifact -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./dialects/vhlo
	go test -run '^$$' -fuzz FuzzSpec -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./gen/internal/emit
	go test -run '^$$' -fuzz FuzzImport -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./gen/internal/tablegen
	go test -run '^$$' -fuzz FuzzLSP -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./gen
