#!/bin/sh
# make-dmg.sh APP DMG: a disk image with the app beside a link to Applications.
set -eu
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
ditto "$1" "$stage/Companion.app"
ln -s /Applications "$stage/Applications"
hdiutil create -volname Companion -srcfolder "$stage" -format UDZO -ov "$2"
