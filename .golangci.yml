version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocognit, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    gocognit:
      min-complexity: 25
    misspell:
      locale: UK
      # Names that Go, CSS and other tools' formats fix.
      ignore-rules: [color, colors, center, gray, initialize, synthesize, optimize, license, normalize, millimeter]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # These files only repeat names that are described where they come from.
      - {path: names\.go, text: "^exported:"}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [gridhop]
