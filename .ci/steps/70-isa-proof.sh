#!/usr/bin/env bash
# Proves the ISA table against ptxas 13.3: fails on any false error, and on any offer that ptxas refuses.
set -euo pipefail
npm run -s isa:prove -- --seed 1
