# docker compose up --detach --build
services:
  sshtris:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - "23234:23234"
      # - "127.0.0.1:8080:8080" # for browsers, behind a proxy on this machine
    # Give settings as variables and not as flags, so that the health check sees them too.
    environment:
      SSHTRIS_PUBLIC_ADDRESS: localhost:23234 # as players should type it
      # Put the admins' public keys in config/admins, and uncomment this.
      # SSHTRIS_ADMIN_KEYS: /config/admins
      # SSHTRIS_MEMBERS: /config/members
      # SSHTRIS_WEB: ":8080"
      # SSHTRIS_WEB_URL: https://tetris.example.com
      # SSHTRIS_WEB_ADDRESS_HEADER: X-Forwarded-For
    volumes:
      - data:/data
      - ./config:/config:ro
    read_only: true
    cap_drop: [ALL]

volumes:
  data:
    name: sshtris # the same volume as docker run -v sshtris:/data
