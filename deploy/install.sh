#!/bin/sh
# Serves Noughts at a domain, from a Debian or Ubuntu machine that serves no other site. Run it as
# root from the unpacked archive, and again from a later archive to upgrade.
set -eu
# Caddy reads its file as a user of its own.
umask 022
cd "$(dirname "$0")/.."

domain=${1:-}
case $domain in
  '' | *[!A-Za-z0-9.-]*)
    echo "Give the domain alone, as in: $0 play.example.org" >&2
    exit 2
    ;;
esac

install noughts /usr/local/bin/
install --mode=644 deploy/noughts.service /etc/systemd/system/
settings=$(grep -sv '^NOUGHTS_PUBLIC_URL=' /etc/noughts.env || true)
printf '%s\n' "NOUGHTS_PUBLIC_URL=https://$domain/" "$settings" >/etc/noughts.env

apt-get update
apt-get install --yes caddy
sed "s/{\$DOMAIN}/$domain/" deploy/Caddyfile >/etc/caddy/Caddyfile.new
mv --backup=numbered /etc/caddy/Caddyfile.new /etc/caddy/Caddyfile

systemctl daemon-reload
systemctl enable noughts caddy
systemctl reload-or-restart noughts caddy
echo "Noughts will be at https://$domain/ as soon as Caddy has its certificate."
