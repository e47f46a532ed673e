#!/usr/bin/env bash
# The counts of `ptx-ls stats` agree with a query of the tree, and its shared bytes with ptxas.
set -euo pipefail
npm run -s check -- stats "$SHARED/corpus"
