#!/usr/bin/env bash
# Installs PTX support into real Neovim and Helix, as the docs say, and uses it.
set -euo pipefail

apt_install gcc git libc6-dev ncurses-base tmux
npm test --silent -- test/editors
