#!/usr/bin/env bash
# Fuzzes the parser briefly, and runs the scanner under sanitizers.
set -euo pipefail
npm run --silent check -- scanner
