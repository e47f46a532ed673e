#!/usr/bin/env bash
# The first quick fix restores deleted punctuation, and ptxas takes whatever rename allows.
set -euo pipefail
npm run --silent check -- fixes "$SHARED/corpus"
npm run --silent check -- rename "$SHARED/corpus"
