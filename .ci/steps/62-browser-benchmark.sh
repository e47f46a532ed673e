#!/usr/bin/env bash
# Reports the time from a key to its colours. It fails on wrong colours or a console error, never on time.
set -euo pipefail
apt_install chromium
npm run --silent bench --workspace playground -- "$SHARED/corpus/compiled/nvcc-sort-debug.ptx"
