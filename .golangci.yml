version: "2"

run:
  timeout: 20m
  build-tags: [desktop]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck and unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - forbidigo
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^store\.Store\.(Save|SaveDuel|Suspend|Discard|ClaimDaily|ReturnDaily|SetSettings|Rename|RenamePlayer|EnrolBot|Link|Unlink|Forget|RemoveScore)$
          msg: only package players writes a player's data
        - pattern: ^store\.Store\.(Ban|Unban|SetMOTD|Prune)$
          msg: only the operator's jobs make this write
    govet:
      enable: [nilness, unusedwrite]
    misspell:
      locale: UK
      mode: restricted # comments only: Go's libraries spell the American way
      ignore-rules: [color] # as in NO_COLOR
    nolintlint:
      require-explanation: true
      require-specific: true

    # Imports point one way. Screens: main, server, session, ui, wire. What they
    # share: server, command, arcade, players and room, wire, store, game.
    # In lax mode the longest matching prefix decides, and the rest is allowed.
    depguard:
      rules:
        game:
          files: ["${base-path}/game/**", "!$test"]
          list-mode: strict
          allow: [$gostd]
        bot:
          files: ["${base-path}/internal/bot/**", "${base-path}/internal/learn/fumen/**", "${base-path}/internal/bot/stack/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/sshtris/sshtris/game]
        coach:
          files: ["${base-path}/internal/learn/coach/**", "${base-path}/internal/learn/drill/**", "${base-path}/internal/learn/lesson/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/sshtris/sshtris/game, github.com/sshtris/sshtris/internal/bot, github.com/sshtris/sshtris/internal/bot/stack]
        store:
          files: ["${base-path}/store/**", "!$test"]
          list-mode: strict
          allow: [$gostd, go.etcd.io/bbolt, github.com/fxamacker/cbor/v2, golang.org/x/sys, github.com/sshtris/sshtris/game, github.com/sshtris/sshtris/internal/arcade/glicko]
        follow:
          files: ["${base-path}/internal/arcade/follow/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/sshtris/sshtris/game
        code:
          files: ["${base-path}/internal/arcade/code/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - golang.org/x/time/rate
            - github.com/sshtris/sshtris/store
        remote:
          files: ["${base-path}/internal/wire/remote/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/sshtris/sshtris/game
            - github.com/sshtris/sshtris/internal/budget
            - github.com/sshtris/sshtris/internal/wire
        region:
          files: ["${base-path}/internal/wire/region/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/sshtris/sshtris/internal/arcade, desc: it carries requests and knows none of the arcade }
            - { pkg: github.com/sshtris/sshtris/internal/command, desc: it carries commands and knows none of them }
            - { pkg: github.com/sshtris/sshtris/ui, desc: it knows nothing of screens }
        wire:
          files: ["${base-path}/internal/wire/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/fxamacker/cbor/v2
            - github.com/sshtris/sshtris/game
            - github.com/sshtris/sshtris/internal/bot
            - github.com/sshtris/sshtris/store
        room:
          files: ["${base-path}/internal/arcade/room/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/sshtris/sshtris/game
            - github.com/sshtris/sshtris/internal/bot
            - github.com/sshtris/sshtris/internal/arcade/follow
            - github.com/sshtris/sshtris/internal/wire
            - github.com/sshtris/sshtris/store
        players:
          files: ["${base-path}/internal/arcade/players/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/sshtris/sshtris/game
            - github.com/sshtris/sshtris/internal/budget
            - github.com/sshtris/sshtris/internal/arcade/code
            - github.com/sshtris/sshtris/internal/arcade/follow
            - github.com/sshtris/sshtris/internal/arcade/glicko
            - github.com/sshtris/sshtris/internal/panics
            - github.com/sshtris/sshtris/internal/wire
            - github.com/sshtris/sshtris/store
        arcade:
          files: ["${base-path}/internal/arcade/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/sshtris/sshtris/game
            - github.com/sshtris/sshtris/internal/bot
            - github.com/sshtris/sshtris/internal/budget
            - github.com/sshtris/sshtris/internal/arcade/code
            - github.com/sshtris/sshtris/internal/arcade/follow
            - github.com/sshtris/sshtris/internal/panics
            - github.com/sshtris/sshtris/internal/arcade/players
            - github.com/sshtris/sshtris/internal/arcade/room
            - github.com/sshtris/sshtris/internal/wire
            - github.com/sshtris/sshtris/store
        tbp:
          files: ["${base-path}/internal/bot/tbp/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/sshtris/sshtris/game
            - github.com/sshtris/sshtris/internal/bot
            - github.com/sshtris/sshtris/internal/budget
            - github.com/sshtris/sshtris/internal/wire
        catalog:
          files: ["${base-path}/internal/catalog/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/sshtris/sshtris/game
            - github.com/sshtris/sshtris/internal/bot
            - github.com/sshtris/sshtris/internal/controls
            - github.com/sshtris/sshtris/internal/learn/fumen
            - github.com/sshtris/sshtris/internal/learn/lesson
            - github.com/sshtris/sshtris/internal/wire
            - github.com/sshtris/sshtris/store
          deny:
            - { pkg: github.com/sshtris/sshtris, desc: screens and commands both stand on the catalog }
        ui:
          files: ["${base-path}/ui/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/sshtris/sshtris/game
            - github.com/sshtris/sshtris/internal/bot
            - github.com/sshtris/sshtris/internal/budget
            - github.com/sshtris/sshtris/internal/catalog
            - github.com/sshtris/sshtris/internal/learn/coach
            - github.com/sshtris/sshtris/internal/controls
            - github.com/sshtris/sshtris/internal/learn/drill
            - github.com/sshtris/sshtris/internal/learn/fumen
            - github.com/sshtris/sshtris/internal/learn/lesson
            - github.com/sshtris/sshtris/internal/bot/stack
            - github.com/sshtris/sshtris/internal/terminal
            - github.com/sshtris/sshtris/internal/wire
            - github.com/sshtris/sshtris/store
            - github.com/sshtris/sshtris/ui
          deny:
            - { pkg: github.com/sshtris/sshtris, desc: screens reach the arcade only through wire }
        session:
          files: ["${base-path}/internal/session/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/sshtris/sshtris/internal/budget
            - github.com/sshtris/sshtris/internal/catalog
            - github.com/sshtris/sshtris/internal/terminal
            - github.com/sshtris/sshtris/internal/wire
            - github.com/sshtris/sshtris/ui
          deny:
            - { pkg: github.com/sshtris/sshtris, desc: a session knows neither its connection nor the far end of its link }
        command:
          files: ["${base-path}/internal/command/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/sshtris/sshtris/game
            - github.com/sshtris/sshtris/internal/arcade
            - github.com/sshtris/sshtris/internal/bot
            - github.com/sshtris/sshtris/internal/budget
            - github.com/sshtris/sshtris/internal/catalog
            - github.com/sshtris/sshtris/internal/learn/coach
            - github.com/sshtris/sshtris/internal/controls
            - github.com/sshtris/sshtris/internal/learn/drill
            - github.com/sshtris/sshtris/internal/learn/fumen
            - github.com/sshtris/sshtris/internal/learn/lesson
            - github.com/sshtris/sshtris/internal/arcade/players
            - github.com/sshtris/sshtris/internal/wire
            - github.com/sshtris/sshtris/keys
            - github.com/sshtris/sshtris/store
          deny:
            - { pkg: github.com/sshtris/sshtris, desc: commands know nothing of screens or connections }
        gate:
          files: ["${base-path}/internal/door/gate/**", "!$test"]
          list-mode: lax
          allow: [github.com/sshtris/sshtris/internal/budget, github.com/sshtris/sshtris/internal/panics, github.com/sshtris/sshtris/internal/rawconn, github.com/sshtris/sshtris/keys]
          deny:
            - { pkg: github.com/sshtris/sshtris, desc: the gate imports only budget, panics, rawconn and keys }
        leaves:
          files: ["${base-path}/internal/budget/**", "${base-path}/internal/terminal/**", "${base-path}/keys/**", "!$test"]
          list-mode: lax
          allow: [github.com/sshtris/sshtris/internal/budget, github.com/sshtris/sshtris/internal/textfile]
          deny:
            - { pkg: github.com/sshtris/sshtris, desc: these import none of our packages but budget and textfile }
        product:
          files: [$all, "!$test", "!${base-path}/tools/**", "!${base-path}/internal/test/natstest/**"]
          list-mode: lax
          deny:
            - { pkg: github.com/sshtris/sshtris/internal/test/sshtest, desc: it is for tests and developer commands }
            - { pkg: github.com/sshtris/sshtris/internal/test/linktest, desc: it is for tests and developer commands }
            - { pkg: github.com/sshtris/sshtris/internal/test/tbptest, desc: it is for tests }
            - { pkg: github.com/sshtris/sshtris/internal/test/natstest, desc: it is for tests }
            - { pkg: github.com/sshtris/sshtris/internal/test/expect, desc: it is for tests }
  exclusions:
    rules:
      # A test's helper may take a value so that the test, not the helper, shows it.
      - { linters: [unparam], path: "_test\\.go$", text: always receives }
      # Package players writes through an interface of its own, so it needs no rule here.
      - { linters: [forbidigo], path: "^store/|^tools/load/stock|_test\\.go$" }
      - { linters: [forbidigo], path: ^internal/(server/(bans|housekeeping)|client/play|command/messages)\.go$, text: operator's jobs }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/sshtris/sshtris]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
