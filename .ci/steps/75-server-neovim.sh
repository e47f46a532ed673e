#!/usr/bin/env bash
# Drives ptx-ls from real Neovim, through the plugin.
set -euo pipefail
command -v cc >/dev/null || apt_install gcc libc6-dev
npm test --silent -- service/test/lsp/neovim
