#!/bin/sh
# Puts conda-forge's ripgrep, which is years newer than Debian's, in the given folder as bin/rg.
# Without micromamba it does nothing, and the benchmarks find Debian's further along PATH.
set -eu
command -v micromamba >/dev/null && [ ! -x "$1/bin/rg" ] || exit 0
mkdir -p "$1/bin"
out=$(cd "$1" && pwd)
micromamba create --quiet --yes --prefix "$out/ripgrep" --override-channels --channel conda-forge \
  ripgrep
ln -sf ../ripgrep/bin/rg "$out/bin/rg"
