#!/bin/sh
# Writes dist/manymatch-VERSION-CPU.tar.xz, whose command needs no other file: archive.sh CPU
set -eu
cd "$(dirname "$0")/.."
. packaging/common.sh
cpu=$1
use_libraries "$cpu"
build=$work/archive-$cpu
name=manymatch-$version-$cpu

set --
if [ "$cpu" != "$(uname -m)" ]; then
  set -- -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$cpu" \
    -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-$cpu"
fi
# CUDA's runtime would have to load the driver, which a static program cannot do.
cmake --preset release -B "$build" -DMANYMATCH_CUDA=OFF -DCMAKE_LIBRARY_PATH= \
  -DCMAKE_C_COMPILER="$cpu-linux-gnu-gcc" -DCMAKE_CXX_COMPILER="$cpu-linux-gnu-g++" \
  -DCMAKE_EXE_LINKER_FLAGS=-static-pie \
  -DMANYMATCH_STANDALONE_ICONV="$libraries/libiconv/lib/libiconv.a" "$@"
cmake --build "$build" --target manymatch_cli manymatch_completions

rm -rf "${build:?}/$name"
cmake --install "$build" --prefix "$build/$name" --component command --strip
packaging/licences.sh archive "$cpu" "$build/$name/share/doc/manymatch/licences"
cp -r README.md CHANGELOG.md LICENSE docs "$build/$name/share/doc/manymatch"
mkdir -p dist
tar -cJf "dist/$name.tar.xz" -C "$build" --owner=0 --group=0 --sort=name "$name"
