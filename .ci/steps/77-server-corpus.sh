#!/usr/bin/env bash
# Tries navigation, hover, the outline and rename on real files.
set -euo pipefail
npm run --silent check -- features "$SHARED/corpus"
