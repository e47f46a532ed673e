#!/usr/bin/env bash
# Drives ptx-ls from real Neovim, through the plugin.
set -euo pipefail
apt_install gcc git libc6-dev ncurses-base tmux
npm test --silent -- service/test/lsp/neovim
