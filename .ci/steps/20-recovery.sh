#!/usr/bin/env bash
# Damage to one line of a real file stays on that line.
set -euo pipefail
npm run --silent check -- recovery "$SHARED/corpus"
