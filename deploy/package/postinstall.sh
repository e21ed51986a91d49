#!/bin/sh
# This starts nothing, since many install sshtris only to play. Nor does it restart
# a server, which would void the matches being played.
set -e
if [ -d /run/systemd/system ]; then
	systemctl daemon-reload
	if systemctl is-active --quiet sshtris; then
		echo "The old sshtris is still serving. When you are ready: systemctl restart sshtris"
		exit 0
	fi
fi
echo "To play: sshtris play"
echo "To serve: edit /etc/sshtris/sshtris.env, then run systemctl enable --now sshtris"
