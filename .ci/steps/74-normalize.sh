#!/usr/bin/env bash
# The normal form keeps the diffs of nvcc's builds small.
set -euo pipefail
npm run --silent check -- normalize
