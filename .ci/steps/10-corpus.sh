#!/usr/bin/env bash
# Every real file parses clean, alike in both builds, and is highlighted.
set -euo pipefail
npm run --silent check -- corpus "$SHARED/corpus"
npm run --silent check -- conformance "$SHARED/conformance/cases.jsonl"
