#!/bin/sh
# Installs PTX support into Helix's configuration folder. Run it again after updating the clone.
set -eu

case "$*" in
  "" | --all-queries) ;;
  *)
    echo "Usage: install.sh [--all-queries]" >&2
    exit 2
    ;;
esac

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
root=$(dirname -- "$(dirname -- "$here")")
config=${XDG_CONFIG_HOME:-$HOME/.config}/helix
grammars=$config/runtime/grammars
queries=$config/runtime/queries/ptx
mkdir -p "$grammars" "$queries"

# `hx --grammar build` would also try every other grammar, and overlooks changes to the scanner's headers.
if ! ${CC:-cc} -O2 -std=c11 -shared -fPIC -I "$root/src" "$root/src/parser.c" "$root/src/scanner.c" \
  -o "$grammars/ptx.so"; then
  echo "Could not compile the PTX parser with '${CC:-cc}'. Install a C compiler, or name one in CC." >&2
  exit 1
fi
# On macOS, Helix 25.07 loads a .so and its development branch a .dylib.
if [ "$(uname)" = Darwin ]; then ln -sf ptx.so "$grammars/ptx.dylib"; fi

cp "$here"/queries/*.scm "$queries"
# Helix runs these two over the whole file after every key, which makes typing lag in compiler output.
if [ $# -eq 0 ]; then
  for name in injections locals; do
    echo "; Turned off for speed. install.sh --all-queries turns it on." >"$queries/$name.scm"
  done
fi

if grep -qs '^\[language-server\.ptx-ls\]' "$config/languages.toml"; then
  echo "Kept the PTX entry in $config/languages.toml."
else
  path=$(printf '%s' "$root" | sed 's/[\\"]/\\&/g')
  {
    echo
    cat "$here/languages.toml"
    printf 'source = { path = "%s" }\n' "$path"
  } >>"$config/languages.toml"
fi
echo "Installed PTX support in $config."
