#!/bin/sh
# Builds a static simdjson in the given folder, from the source of the installed Debian package.
# Debian has only the shared library, which doubles the time that the command takes to start.
# Where that source is not to be had, the build links the library that it finds.
set -eu
. "$(dirname "$0")/debian-archives.sh"
[ "$(pkg-config --variable=prefix simdjson)" = /usr ] || exit 0
package=$(dpkg-query -W -f '${source:Package}=${source:Version}' libsimdjson-dev 2>/dev/null) ||
  exit 0
# The version is in the path so that the archive never meets another version's headers.
archive=lib/simdjson-$(pkg-config --modversion simdjson)/libsimdjson.a
[ ! -f "$1/$archive" ] || exit 0
mkdir -p "$1"
cd "$1"

rm -f simdjson_*
if ! { debian_index "$(dpkg --print-architecture)" && debian source --download-only "$package"; }; then
  echo "$0: found no source for $package, so the command will link the shared library" >&2
  exit 0
fi
compile_simdjson "$archive"
