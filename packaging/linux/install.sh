#!/bin/sh
# Put this folder's app in your menu and on your path. With --remove, take it out again. Your memory is never touched.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/companion.desktop
icon=$share/icons/hicolor/scalable/apps/companion.svg
link=$HOME/.local/bin/companion

if [ -e "$link" ] && [ ! -L "$link" ]; then
  echo "$link is another copy's. Remove it first." >&2
  exit 1
fi
if [ "${1:-}" = --remove ]; then
  rm -f "$entry" "$icon" "$link"
  exit
fi
mkdir -p "${entry%/*}" "${icon%/*}" "${link%/*}"
cp "$here/companion.svg" "$icon"
ln -sf "$here/companion" "$link"
program=$(printf '%s' "$here/companion" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{ grep -v '^Exec=' "$here/companion.desktop"; printf 'Exec="%s"\n' "$program"; } >"$entry"
echo "Companion is in your menu, and at $link. Keep this folder where it is."
