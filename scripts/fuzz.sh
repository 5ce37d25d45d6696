#!/bin/sh
# Runs every fuzzer of a build, one on each core: fuzz.sh BUILD [LIBFUZZER_FLAG]...
set -eu
cd "$1"
shift
# A header may ask for a window of gigabytes, which is reserved and not touched. The limit on memory
# in use still holds.
set -- -malloc_limit_mb=4200 "$@"
find . -maxdepth 1 -type f -name 'fuzz_*' -executable | sort |
  xargs -P "$(nproc)" -I FUZZER sh -c \
    'FUZZER "$@" 2>FUZZER.log && echo FUZZER: "$(tail -n 1 FUZZER.log)" || { tail -n 50 FUZZER.log; exit 1; }' \
    fuzz "$@"
