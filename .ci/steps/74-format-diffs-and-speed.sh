#!/usr/bin/env bash
# The normal form keeps the diffs of nvcc's builds small, and formatting real files costs at most 4 parses.
set -euo pipefail
npm run --silent check -- normalize
npm run --silent bench -- format "$SHARED"/corpus/compiled/nvcc-sort-{debug,lineinfo}.ptx
