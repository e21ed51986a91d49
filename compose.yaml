# docker compose up --detach --build
services:
  sshtris:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - "23234:23234"
    # Give settings as variables and not as flags, so that the health check sees them too.
    environment:
      SSHTRIS_PUBLIC_ADDRESS: localhost:23234 # as players should type it
      # Put the admins' public keys in config/admins, and uncomment this.
      # SSHTRIS_ADMIN_KEYS: /config/admins
    volumes:
      - data:/data
      - ./config:/config:ro
    read_only: true
    cap_drop: [ALL]

volumes:
  data:
    name: sshtris # the same volume as docker run -v sshtris:/data
