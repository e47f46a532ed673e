#!/usr/bin/env bash
set -euo pipefail

# actionlint has shellcheck read the workflows' scripts.
apt_install shellcheck
node --import tsx scripts/packaging/lint-workflows.ts
