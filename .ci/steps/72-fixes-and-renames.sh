#!/usr/bin/env bash
# The first quick fix restores deleted punctuation, and ptxas takes whatever rename allows.
set -euo pipefail
node --import tsx service/scripts/fix-rates.ts "$SHARED/corpus"
node --import tsx service/scripts/rename-proof.ts "$SHARED/corpus"
