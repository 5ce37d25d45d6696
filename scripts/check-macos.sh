#!/bin/sh
# Compiles the library, the readers and the command for macOS on ARM, and links nothing:
# check-macos.sh BUILD. It needs zig, and borrows the headers of the libraries installed here.
set -eu
build=$(realpath -m "$1")
mkdir -p "$build/include"
headers=$(pkg-config --variable=includedir libhwy)
for name in archive.h archive_entry.h bzlib.h hwy idn2.h isa-l lz4frame.h lzma lzma.h simdjson.h \
  utf8proc.h xxhash.h zstd.h zstd_errors.h; do
  ln -sf "$headers/$name" "$build/include"
done
# macOS has the resolver's headers, but zig's copy of its headers leaves them out.
{
  sed '/__BEGIN_DECLS/,/__END_DECLS/d; /nameser_compat.h/d' /usr/include/arpa/nameser.h
  echo 'extern "C" int dn_expand(const uint8_t*, const uint8_t*, const uint8_t*, char*, int);'
} >"$build/include/resolv.h"

# Whole folders are compiled as one file, as in the real build, but for the files that it keeps apart.
apart='/completions\.cpp$|_simd\.cpp$|/kinds\.cpp$|/json_lines\.cpp$'
sources=$(git ls-files 'src/*.cpp' 'libhs/*.cpp' 'readers/*.cpp' 'cli/*.cpp' ':!src/cuda' |
  sed '$a src/cuda/absent.cpp')
for folder in src libhs readers cli; do
  echo "$sources" | grep "^$folder/" | grep -Ev "$apart" | sed "s|.*|#include \"$PWD/&\"|" >"$build/$folder.cpp"
done
{ ls "$build"/*.cpp; echo "$sources" | grep -E "$apart"; } |
  xargs -P "$(nproc)" -I SOURCE sh -c \
    'zig c++ -target aarch64-macos.13.3 -std=c++20 -O0 -g0 -Wall -Wextra -DMANYMATCH_VERSION=\"0\" \
      -Iinclude -Isrc -Ireaders -Icli -isystem "$0/include" -c SOURCE -o "$0/$(basename SOURCE).o"' "$build"
echo "The sources compile for macOS on ARM."
