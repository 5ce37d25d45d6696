#!/bin/sh
# Unpacks Debian's arm64 builds of the library's dependencies into a folder, installing nothing.
set -eu
. "$(dirname "$0")/debian-archives.sh"
mkdir -p "$1"
cd "$1"
debian_index arm64
debian download libhwy-dev libutf8proc-dev libxxhash-dev libidn2-dev libunistring-dev \
  libgtest-dev libgmock-dev libboost-context1.74-dev
for package in *.deb; do dpkg -x "$package" .; done
