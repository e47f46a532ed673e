#!/usr/bin/env bash
# Prints the changelog's section for a tag such as v1.2.3. Fails unless the tag is the packages' version.
set -euo pipefail

version=$(node --print 'require("./package.json").version')
if [[ ${1-} != "v$version" ]]; then
  echo "The tag must be v$version, as package.json has it." >&2
  exit 1
fi

notes=$(awk -v version="$version" '/^## / { inside = $2 == version; next } inside' CHANGELOG.md)
if [[ -z $notes ]]; then
  echo "CHANGELOG.md has no section '## $version'." >&2
  exit 1
fi
echo "$notes"
