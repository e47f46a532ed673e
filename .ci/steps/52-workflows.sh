#!/usr/bin/env bash
set -euo pipefail

# actionlint has shellcheck read the workflows' scripts.
apt_install shellcheck
npm run --silent check -- workflows
