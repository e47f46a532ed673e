#!/usr/bin/env bash
# Cuts real PTX at its words and asks for completion, and gives ptxas the snippets.
set -euo pipefail
npm run --silent check -- completion "$SHARED/corpus" "$SHARED/conformance/cases.jsonl"
