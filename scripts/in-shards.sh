#!/bin/sh
# Runs a GoogleTest command on every core, with a share of the tests on each.
set -eu
shards=$((4 * $(nproc)))
seq 0 $((shards - 1)) |
  xargs -P "$(nproc)" -I SHARD_NUMBER env GTEST_TOTAL_SHARDS=$shards GTEST_SHARD_INDEX=SHARD_NUMBER "$@"
