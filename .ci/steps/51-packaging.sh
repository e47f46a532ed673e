#!/usr/bin/env bash
# Installs each package outside the checkout and parses with it.
set -euo pipefail

apt_install cmake debian-archive-keyring llvm musl pkg-config qemu-user
npm test --silent -- test/packaging
