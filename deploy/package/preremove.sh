#!/bin/sh
# For a removal, and not an upgrade, dpkg passes "remove" and rpm passes 0.
# The data in /var/lib/sshtris is always kept.
set -e
if [ -d /run/systemd/system ] && { [ "$1" = remove ] || [ "$1" = 0 ]; }; then
	systemctl disable --now sshtris
fi
