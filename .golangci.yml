version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, modernize, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    # Who may import whom, as in docs/architecture.md. A name that ends in $ is that package alone.
    depguard:
      rules:
        cli:
          files: ["${base-path}/cmd/nacconverge/cli/*.go", "!$test"]
          list-mode: lax
          deny: &project [{pkg: github.com/nacconverge/nacconverge/, desc: see docs/architecture.md}]
          allow:
            - github.com/nacconverge/nacconverge/internal/doctor$
            - github.com/nacconverge/nacconverge/internal/run$
            - github.com/nacconverge/nacconverge/internal/simulate$
            - github.com/nacconverge/nacconverge/internal/starter$
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/engine/gitlab$
            - github.com/nacconverge/nacconverge/engine/ledger$
            - github.com/nacconverge/nacconverge/engine/report$
            - github.com/nacconverge/nacconverge/engine/secret$
            - github.com/nacconverge/nacconverge/plugins$
            - github.com/nacconverge/nacconverge/policies$
            - github.com/nacconverge/nacconverge/schema$
        run:
          files: ["${base-path}/internal/run/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine
            - github.com/nacconverge/nacconverge/schema
            - github.com/nacconverge/nacconverge/internal/pull$
            - github.com/nacconverge/nacconverge/internal/usercache$
            - github.com/nacconverge/nacconverge/plugins$
            - github.com/nacconverge/nacconverge/policies$
        pull:
          files: ["${base-path}/internal/pull/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/schema
        starter:
          files: ["${base-path}/internal/starter/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/internal/run$
            - github.com/nacconverge/nacconverge/schema$
        doctor:
          files: ["${base-path}/internal/doctor/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/engine/secret$
            - github.com/nacconverge/nacconverge/schema$
        simulate:
          files: ["${base-path}/internal/simulate/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/internal/run$
            - github.com/nacconverge/nacconverge/engine
            - github.com/nacconverge/nacconverge/schema$
            - github.com/nacconverge/nacconverge/sandbox
            - github.com/nacconverge/nacconverge/plugins$
        schema:
          files: ["${base-path}/schema/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/internal/cores$
            - github.com/nacconverge/nacconverge/internal/blocks$
        schema-parts:
          files: ["${base-path}/schema/*/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/schema$
            - github.com/nacconverge/nacconverge/schema/emit$
        engine:
          files: ["${base-path}/engine/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/schema$
            - github.com/nacconverge/nacconverge/engine/secret$
            - github.com/nacconverge/nacconverge/plugins/sdk/selector$
            - github.com/nacconverge/nacconverge/engine/rest$
        rest:
          files: ["${base-path}/engine/rest/*.go", "!$test"]
          list-mode: lax
          deny: *project
        secret:
          files: ["${base-path}/engine/secret/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/schema$
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/internal/cores$
        gitlab:
          files: ["${base-path}/engine/gitlab/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/engine/secret$
        ledger:
          files: ["${base-path}/engine/ledger/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/engine/gitlab$
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/engine/secret$
        report:
          files: ["${base-path}/engine/report/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/engine/ledger$
            - github.com/nacconverge/nacconverge/schema$
            - github.com/nacconverge/nacconverge/engine/secret$
        clients:
          files: ["${base-path}/engine/*/api/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/engine/secret$
            - github.com/nacconverge/nacconverge/internal/usercache$
        aci-class:
          files: ["${base-path}/engine/aci/class/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/schema
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/engine/secret$
            - github.com/nacconverge/nacconverge/engine/aci/api$
        aci-backup:
          files: ["${base-path}/engine/aci/backup/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/engine/aci/api$
            - github.com/nacconverge/nacconverge/engine/aci/class$
        aci-mapping:
          files: ["${base-path}/engine/aci/mapping/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/schema
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/engine/secret$
            - github.com/nacconverge/nacconverge/engine/aci/api$
            - github.com/nacconverge/nacconverge/engine/aci/class$
            - github.com/nacconverge/nacconverge/internal/cores$
            - github.com/nacconverge/nacconverge/internal/blocks$
        aci-fabric:
          files: ["${base-path}/engine/aci/fabric/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/engine/aci/api$
            - github.com/nacconverge/nacconverge/engine/aci/class$
        aci-traffic:
          files: ["${base-path}/engine/aci/traffic/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/engine/aci/api$
            - github.com/nacconverge/nacconverge/engine/aci/class$
            - github.com/nacconverge/nacconverge/engine/aci/fabric$
        aci:
          files: ["${base-path}/engine/aci/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/schema
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/engine/secret$
            - github.com/nacconverge/nacconverge/engine/aci/
        sdwan-document:
          files: ["${base-path}/engine/sdwan/document/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/schema
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/engine/secret$
            - github.com/nacconverge/nacconverge/engine/sdwan/api$
        sdwan-sessions:
          files: ["${base-path}/engine/sdwan/{template,group,fleet}/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/schema
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/engine/secret$
            - github.com/nacconverge/nacconverge/engine/sdwan/api$
            - github.com/nacconverge/nacconverge/engine/sdwan/document$
            - github.com/nacconverge/nacconverge/engine/sdwan/fleet$
            - github.com/nacconverge/nacconverge/internal/cores$
        sdwan:
          files: ["${base-path}/engine/sdwan/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/schema
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/engine/secret$
            - github.com/nacconverge/nacconverge/engine/sdwan/
        apstra-kind:
          files: ["${base-path}/engine/apstra/kind/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/schema
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/engine/secret$
            - github.com/nacconverge/nacconverge/engine/apstra/api$
            - github.com/nacconverge/nacconverge/internal/cores$
        apstra:
          files: ["${base-path}/engine/apstra/*.go", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/engine$
            - github.com/nacconverge/nacconverge/schema
            - github.com/nacconverge/nacconverge/engine/rest$
            - github.com/nacconverge/nacconverge/engine/secret$
            - github.com/nacconverge/nacconverge/engine/apstra/
        plugins:
          files: ["${base-path}/plugins/**", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/plugins
            - github.com/nacconverge/nacconverge/internal/usercache$
            - github.com/nacconverge/nacconverge/internal/cores$
        policies:
          files: ["${base-path}/policies/**", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/plugins/sdk
        sandbox:
          files: ["${base-path}/sandbox/**", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/nacconverge/nacconverge/sandbox
    misspell:
      ignore-rules: [criterias] # a key of the SD-WAN model
  exclusions:
    presets: [comments, std-error-handling]
formatters:
  enable: [gofmt]
