#!/bin/sh
# Tests and times the CUDA back end on this machine's GPU. Tables also go to ./results, or to $1.
set -eu
results=$(realpath -m "${1:-results}")
cd "$(dirname "$0")"
export LD_LIBRARY_PATH="$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"

# Without a GPU the tests would be skipped, not failed.
echo ushers | bin/manymatch --device cuda -q she
nvidia-smi --query-gpu=name,driver_version,memory.total --format=csv || true

timeout 90 bin/gpu_tests --gtest_brief=1
if command -v compute-sanitizer >/dev/null; then
  for tool in memcheck racecheck synccheck; do
    timeout 40 compute-sanitizer --tool $tool --error-exitcode 1 bin/gpu_tests --gtest_brief=1 \
      --gtest_filter='*Flooded*:*LongPatterns*:*EveryAlignment*'
  done
else
  echo "compute-sanitizer is not on PATH: it was NOT run" >&2
fi
timeout 260 bin/bench_gpu --workloads workloads --out "$results" --repetitions 2
