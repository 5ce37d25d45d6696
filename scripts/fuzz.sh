#!/bin/sh
# Runs every fuzzer of a build, one on each core: fuzz.sh BUILD [LIBFUZZER_FLAG]...
set -eu
cd "$1"
shift
find . -maxdepth 1 -type f -name 'fuzz_*' -executable | sort |
  xargs -P "$(nproc)" -I FUZZER sh -c \
    'FUZZER "$@" 2>FUZZER.log && echo FUZZER: "$(tail -n 1 FUZZER.log)" || { tail -n 50 FUZZER.log; exit 1; }' \
    fuzz "$@"
