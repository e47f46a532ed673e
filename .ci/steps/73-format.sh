#!/usr/bin/env bash
# Formatting is idempotent and keeps every token of the corpus, and ptxas makes the same code of a sample.
set -euo pipefail
npm run --silent check -- format "$SHARED/corpus"
