#!/usr/bin/env bash
# Hostile inputs stay within the caps on time and memory.
set -euo pipefail
npm run --silent check -- robustness
