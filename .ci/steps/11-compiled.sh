#!/usr/bin/env bash
# nvcc's output for our own CUDA sources parses and checks clean, and the features work on it.
set -euo pipefail
command -v g++ >/dev/null || apt_install g++
npm run --silent check -- compiled
npm run --silent check -- corpus build/compiled
npm run --silent check -- features build/compiled
npm run --silent check -- inlining
