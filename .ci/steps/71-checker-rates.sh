#!/usr/bin/env bash
# Holds the checker to no false error on real files, and to its rates on the conformance cases.
set -euo pipefail
npm run --silent check -- checker "$SHARED/corpus" "$SHARED/conformance/cases.jsonl" "$SHARED/reported/cases.jsonl"
