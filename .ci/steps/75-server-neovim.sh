#!/usr/bin/env bash
# Drives ptx-ls from real Neovim, through the plugin.
set -euo pipefail
command -v cc >/dev/null || apt_install gcc libc6-dev
node --import tsx --test --test-reporter=spec service/test/lsp/neovim/neovim.test.ts
