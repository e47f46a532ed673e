#!/bin/sh
# Puts the extension among Zed's installed ones. Run it again after updating the clone.
set -eu

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
if [ "$(uname)" = Darwin ]; then
  data="$HOME/Library/Application Support/Zed"
else
  data=${XDG_DATA_HOME:-$HOME/.local/share}/zed
fi
extension=$data/extensions/installed/ptx

rm -rf "$extension"
mkdir -p "$extension/grammars"
cp -R "$here/extension.toml" "$here/languages" "$extension"
cp "$here/../../tree-sitter-ptx.wasm" "$extension/grammars/ptx.wasm"
echo "Installed PTX support in $extension."
