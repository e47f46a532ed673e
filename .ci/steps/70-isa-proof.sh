#!/usr/bin/env bash
# Proves the ISA table against ptxas 13.3: fails on any false error, on any offer that ptxas refuses,
# and if too few of the near misses are caught.
set -euo pipefail
npm run --silent check -- isa --seed 1
