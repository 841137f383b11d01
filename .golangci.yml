version: "2"
linters:
  enable: [errorlint, nolintlint, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true
  build-tags: [ci, compare]
