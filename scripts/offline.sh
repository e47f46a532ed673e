#!/bin/sh
# Runs a command with no network but loopback, so that an editor under test cannot call home.
# That takes root outside a plain container. Elsewhere the editor's own settings keep it offline.
if unshare --net true 2>/dev/null; then
  exec unshare --net sh -c 'ip link set lo up && exec "$@"' sh "$@"
fi
exec "$@"
