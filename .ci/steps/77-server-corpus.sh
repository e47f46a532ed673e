#!/usr/bin/env bash
# Tries navigation, hover, the outline and rename on real files.
set -euo pipefail
node --import tsx service/test/features/corpus/sweep.ts "$SHARED/corpus"
