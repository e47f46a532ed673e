#!/usr/bin/env bash
# Reports a key's time in CodeMirror beside Monaco's. It fails on wrong colours or a console error, never on time.
set -euo pipefail
apt_install chromium
npm run --silent bench:codemirror -- "$SHARED/corpus/compiled/nvcc-sort-debug.ptx"
