version: "3"

tasks:
  default:
    desc: Build, lint and test
    cmds: [task: build, task: lint, task: test]

  build:
    desc: Build bin/converge
    env: {CGO_ENABLED: "0"}
    cmd: go build -o bin/converge{{exeExt}} ./cmd/nacconverge

  test:
    desc: Run every test
    cmd: go test ./...

  lint:
    desc: Run go vet and golangci-lint
    cmds: [go vet ./..., golangci-lint run ./...]

  bench:
    desc: Print the tables of docs/performance.md
    cmd: go run ./bench {{.CLI_ARGS}}

  sweep:
    desc: Run in full each test that normally takes a sample, such as the fault and colleague sweeps
    env: {CONVERGE_TEST_SWEEP: full}
    set: [pipefail]
    cmd: go test ./tests/... -v -timeout 2h | grep -Ev '^ *(=== |--- PASS)'

  docs:
    desc: Generate docs/reference and schema/rows.packed from the mapping rows
    cmds: [go test ./schema -run TestThePackedRows -update, go run ./internal/reference]

  release:
    desc: Build the release archives into dist, as in `task release VERSION=1.0.0`
    vars:
      VERSION: '{{.VERSION | default "dev"}}'
    cmd: go run ./internal/release -version {{shellQuote .VERSION}} {{.CLI_ARGS}}
