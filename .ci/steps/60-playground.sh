#!/usr/bin/env bash
# Drives the playground and the Monaco adapter in Chromium.
set -euo pipefail
apt_install chromium
npm test --silent -- playground/test
