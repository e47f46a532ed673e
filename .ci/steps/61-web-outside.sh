#!/usr/bin/env bash
# Uses the packed tarballs in a new Vite project, and starts the playground from a fresh copy.
set -euo pipefail
apt_install chromium
npm test --silent -- playground/test/outside
