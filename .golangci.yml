version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errchkjson
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - gosec
    - modernize
    - nilerr
    - nilnil
    - nolintlint
    - revive
    - sqlclosecheck
    - unconvert
    - unparam
    - usetesting
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 30
    depguard:
      # What each layer may not use. The order of Placar's own imports is checked by test/layout.
      rules:
        rules:
          files: ["**/internal/rules/**", "!$test"]
          deny:
            - {pkg: database/sql, desc: rules are pure}
            - {pkg: net/http, desc: rules are pure}
            - {pkg: os, desc: rules are pure}
            - {pkg: crypto/rand, desc: randomness is passed in}
            - {pkg: github.com/placar/placar/internal/platform/db, desc: rules are pure}
            - {pkg: github.com/placar/placar/internal/platform/jobs, desc: rules are pure}
        features:
          files: ["**/internal/{competition,progression,economy,pets,community,identity,discord,data,site,core}/**", "!$test"]
          deny:
            - {pkg: database/sql, desc: features use platform/db}
            - {pkg: net/http, desc: HTTP belongs to the handlers}
        handlers:
          files: ["**/internal/{web,api,bot,cli,stripe,demo,httpserver,render}/**", "!$test"]
          deny:
            - {pkg: database/sql, desc: handlers hold no SQL}
            - {pkg: github.com/placar/placar/internal/platform/jobs, desc: only features queue jobs}
  exclusions:
    generated: lax
    presets: [std-error-handling, common-false-positives]
    rules:
      - {path: _test\.go, linters: [gosec, gocognit]}
      # Tests of what people type have keys with spaces around them.
      - {path: _test\.go, text: mapKey}
      # The helpers of test/apptest read best unqualified.
      - {path: _test\.go, text: "dot.imports|ST1001"}
      # Conversions between integer types, each far inside its limit.
      - {linters: [gosec], text: G115}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/placar/placar]
