#!/usr/bin/env bash
# Rebuilds the parser, the WASM, the types, the query copies and the eight prebuilds, and compares.
set -euo pipefail

npm run --silent check -- generated
