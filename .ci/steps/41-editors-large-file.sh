#!/usr/bin/env bash
# Opens, scrolls, folds and edits a debug build in each editor. The times are printed, not judged.
set -euo pipefail

apt_install gcc git libc6-dev ncurses-base tmux
npm run --silent bench:editors -- --rounds 1 "$SHARED/corpus/compiled/nvcc-sort-debug.ptx"
