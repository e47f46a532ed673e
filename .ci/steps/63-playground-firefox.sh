#!/usr/bin/env bash
# Takes the playground's main paths in Firefox.
set -euo pipefail
apt_install firefox-esr
npm test --silent -- playground/test/firefox
