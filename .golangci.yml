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
        - pattern: ^store\.Store\.(Save|SaveDuel|SaveRound|Suspend|Discard|ClaimDaily|ReturnDaily|ReturnUnfinishedDailies|RemoveScore|Approve|Purge|ResetRating)$
          msg: a game is written only in its player's queue, in package players
        - pattern: ^store\.Store\.(SetSettings|Rename|RenamePlayer|RenameAndLock|EnrolBot|ReleaseBot|Link|Unlink|Forget|Mute|Silence|MarkNewsRead|OpenRace|SendRace)$
          msg: only package players writes a player's data
        - pattern: ^store\.Store\.(CreateRoom|RenameRoom|SetRoomOptions|GiveRoom|UnbanFromRoom|NewSeason|CloseRoom|SaveRoom)$
          msg: only the arcade writes a room, since it may be running
        - pattern: ^store\.Store\.(SetPrivate|Invite|CancelInvitations|Join|RemoveMember)$
          msg: only the membership commands and flag make this write
        - pattern: ^store\.Store\.(Ban|Unban|SetMOTD|Prune|Compact)$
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

    # Imports point one way, as docs/architecture.md draws them. The longest
    # matching prefix decides, and anything that is not listed is allowed.
    depguard:
      rules:
        game:
          files: ["${base-path}/game/**", "!$test"]
          list-mode: strict
          allow: [$gostd]
        store:
          files: ["${base-path}/store/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/sshtris/sshtris/game
            - github.com/sshtris/sshtris/internal/arcade/glicko
            - github.com/sshtris/sshtris/internal/blocklist
          deny:
            - { pkg: github.com/sshtris/sshtris, desc: the store stands below the rest }
        analysis:
          files: ["${base-path}/internal/bot/*.go", "${base-path}/internal/bot/stack/**", "${base-path}/internal/learn/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/sshtris/sshtris/game
            - github.com/sshtris/sshtris/internal/bot
            - github.com/sshtris/sshtris/internal/learn
          deny:
            - { pkg: github.com/sshtris/sshtris, desc: bots and the coach need only the rules }
        screens:
          files: ["${base-path}/ui/**", "${base-path}/internal/session/**", "${base-path}/internal/catalog/**", "${base-path}/internal/wire/*.go", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/sshtris/sshtris/internal/arcade, desc: screens reach the arcade only through wire }
            - { pkg: github.com/sshtris/sshtris/internal/command, desc: screens reach the arcade only through wire }
            - { pkg: github.com/sshtris/sshtris/internal/door, desc: screens reach the arcade only through wire }
            - { pkg: github.com/sshtris/sshtris/internal/server, desc: screens reach the arcade only through wire }
        arcade:
          files: ["${base-path}/internal/arcade/**", "${base-path}/internal/command/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/sshtris/sshtris/ui, desc: the arcade and commands know nothing of screens or connections }
            - { pkg: github.com/sshtris/sshtris/internal/terminal, desc: the arcade and commands know nothing of screens or connections }
            - { pkg: github.com/sshtris/sshtris/internal/door, desc: the arcade and commands know nothing of screens or connections }
            - { pkg: github.com/sshtris/sshtris/internal/server, desc: the arcade and commands know nothing of screens or connections }
        doors:
          files: ["${base-path}/internal/door/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/sshtris/sshtris/ui, desc: a door only admits connections }
            - { pkg: github.com/sshtris/sshtris/internal/arcade, desc: a door only admits connections }
            - { pkg: github.com/sshtris/sshtris/internal/server, desc: a door only admits connections }
        terminal:
          files: ["${base-path}/internal/terminal/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/sshtris/sshtris/internal/job
          deny:
            - { pkg: github.com/sshtris/sshtris, desc: a terminal knows nothing of the game }
        leaves:
          files: ["${base-path}/internal/job/**", "${base-path}/internal/blocklist/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/sshtris/sshtris/internal/textfile
          deny:
            - { pkg: github.com/sshtris/sshtris, desc: the store and the terminal import these packages }
        product:
          files: ["${base-path}/**", "!${base-path}/tools/**", "!${base-path}/internal/test/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/sshtris/sshtris/internal/test, desc: it is for tests and tools }
  exclusions:
    rules:
      # A test's helper may take a value so that the test, not the helper, shows it.
      - { linters: [unparam], path: "_test\\.go$", text: always receives }
      # Packages players and games write through interfaces of their own, so they need no rule here.
      - { linters: [forbidigo], path: "^store/|^tools/load/stock|_test\\.go$" }
      - { linters: [forbidigo], path: ^internal/(server/(policy|housekeeping)|client/play|command/(messages|storage))\.go$, text: operator's jobs }
      - { linters: [forbidigo], path: ^internal/arcade/(lastingroom|roomsaver)\.go$, text: writes a room }
      - { linters: [forbidigo], path: ^internal/(cli|command)/members\.go$, text: membership commands }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/sshtris/sshtris]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
