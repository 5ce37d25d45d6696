#!/bin/sh
# Builds lib/libsimdjson.a in the given folder, from the source of the installed Debian package.
# Debian has only the shared library, which doubles the time that the command takes to start.
# Where that source is not to be had, the build links the library that the system has.
set -eu
[ ! -f "$1/lib/libsimdjson.a" ] || exit 0
package=$(dpkg-query -W -f '${source:Package}=${source:Version}' libsimdjson-dev 2>/dev/null) ||
  exit 0
root=$(realpath -m "$1")
mkdir -p "$root/lib" "$root/lists/partial"
cd "$root"

# The system's own archives, with an index of their sources that is kept here.
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
  'Created-By: Packages' 'Origin: Debian' 'Component: main' | sort -u >sources.list
apt="apt-get -qq -o APT::Sandbox::User=root -o Dir::Etc::SourceList=$root/sources.list
  -o Dir::Etc::SourceParts=- -o Dir::State::Lists=$root/lists -o Dir::Cache=$root"
if ! { $apt update && $apt source --download-only "$package"; }; then
  echo "$0: found no source for $package, so the command will link the shared library" >&2
  exit 0
fi
tar -xf simdjson_*.orig.tar.* --strip-components=2 --wildcards '*/singleheader/simdjson.*'
${CXX:-c++} -std=c++17 -O3 -DNDEBUG -DSIMDJSON_THREADS_ENABLED=1 -fPIC -c simdjson.cpp
ar rcs lib/libsimdjson.a simdjson.o
