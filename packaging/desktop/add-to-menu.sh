#!/bin/sh
# Put the bundle that this file is in into your applications menu. Run it again after a move.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
entry=${XDG_DATA_HOME:-$HOME/.local/share}/applications/neatgui.desktop
# A desktop entry escapes a quoted argument once as an argument, and once more as a string.
quoted=$(printf %s "$here" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
mkdir -p "$(dirname "$entry")"
{
    grep -v '^Exec=\|^Icon=' "$here/neatgui.desktop"
    printf 'Exec="%s/neatgui" %%f\nIcon=%s/neatgui.png\n' "$quoted" "$here"
} >"$entry"
echo "Wrote $entry"
