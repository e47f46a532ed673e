#!/usr/bin/env bash
# Uses the packed tarball in a new CodeMirror project, as the docs say.
set -euo pipefail
apt_install chromium
npm test --silent -- test/codemirror
