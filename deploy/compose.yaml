# Noughts behind Caddy, on Linux. In the unpacked archive:
#   DOMAIN=play.example.org docker compose --file deploy/compose.yaml up --build --detach
#
# Both use the host's network. A published port can hide a visitor's address, which the limits and
# STUN need.
name: noughts

services:
  noughts:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      NOUGHTS_PUBLIC_URL: https://${DOMAIN:?set it to a name such as play.example.org}/
      NOUGHTS_BIND: 127.0.0.1
      NOUGHTS_STUN_BIND: "::"
      NOUGHTS_TRUSTED_PROXY: 127.0.0.1
    network_mode: host
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    network_mode: host
    restart: unless-stopped

volumes:
  certificates:
