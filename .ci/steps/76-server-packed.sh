#!/usr/bin/env bash
# Runs ptx-ls in the checkout, then from the packed tarballs in a project outside it.
set -euo pipefail
npx --no ptx-ls check examples/reduce.ptx

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
npm pack --silent --pack-destination "$project" --include-workspace-root --workspace service
cp examples/reduce.ptx "$project"
(
  cd "$project"
  echo '{ "private": true }' >package.json
  npm install --silent ./*.tgz
  npx --no ptx-ls check reduce.ptx
)
PTX_LS="$project/node_modules/.bin/ptx-ls" node --import tsx --test service/test/cli/check.test.ts service/test/lsp/server.test.ts
