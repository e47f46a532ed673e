#!/usr/bin/env bash
# Runs ptx-ls in the checkout, then from the packed tarballs outside it: in a project, and installed globally.
set -euo pipefail
npx --no ptx-ls check examples/reduce.ptx

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
npm pack --silent --pack-destination "$outside" --include-workspace-root --workspace service
cp examples/reduce.ptx "$outside"
(
  cd "$outside"
  npm install --silent --global --prefix "$outside/global" ./*.tgz
  mkdir project
  cd project
  echo '{ "private": true }' >package.json
  npm install --silent ../*.tgz
  npx --no ptx-ls check ../reduce.ptx
)
PTX_LS="$outside/global/bin/ptx-ls" node --import tsx --test --test-reporter=spec \
  service/test/cli/check.test.ts service/test/lsp/server.test.ts
