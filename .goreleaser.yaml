# Pushing a tag publishes a release. To try it without publishing:
#   goreleaser release --snapshot --clean
version: 2
project_name: sshtris

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, LICENSE, CHANGELOG*, docs/*]

nfpms:
  - formats: [deb, rpm]
    file_name_template: "{{ .ConventionalFileName }}"
    description: |-
      Falling-block arcade served over SSH
      It includes the server, with a systemd unit that is off until you enable
      it, and the commands that play in your own terminal.
    homepage: https://github.com/sshtris/sshtris
    maintainer: The sshtris authors
    license: MIT
    section: games
    overrides:
      deb:
        recommends: [openssh-client]
      rpm:
        recommends: [openssh-clients]
    contents:
      - src: deploy/package/sshtris.service
        dst: /usr/lib/systemd/system/sshtris.service
        file_info: { mode: 0644 }
      # systemd reads this as root, and it may come to hold NATS's password.
      - src: deploy/package/sshtris.env
        dst: /etc/sshtris/sshtris.env
        type: config|noreplace
        file_info: { mode: 0600 }
      - src: deploy/package/admins
        dst: /etc/sshtris/admins
        type: config|noreplace
        file_info: { mode: 0644 }
      - src: LICENSE
        dst: /usr/share/doc/sshtris/copyright
        file_info: { mode: 0644 }
    scripts:
      postinstall: deploy/package/postinstall.sh
      preremove: deploy/package/preremove.sh

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  github:
    owner: sshtris
    name: sshtris
  prerelease: auto
  header: See [CHANGELOG.md](https://github.com/sshtris/sshtris/blob/{{ .Tag }}/CHANGELOG.md) for what changed, and how to upgrade.
