#!/bin/sh
# Tests and times the CUDA back end on this machine: run.sh [RESULTS [PART]...]
#
# The parts run in order of value, each under a time limit, and no failure skips a later one. Each
# writes its log and its tables' rows to RESULTS as it goes. The status is 0 if all of them passed.
# More options for the benchmarks, such as --megabytes 8, go in $BENCH_OPTIONS.
set -u
results=$(realpath -m "${1:-results}")
[ $# = 0 ] || shift
parts=${*:-tests calls tables dlpack cores memcheck racecheck synccheck kernels sweep}
mkdir -p "$results" && cd "$(dirname "$0")" || exit 2
export LD_LIBRARY_PATH="$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
python=${PYTHON:-python3}
status=0

conclude() {
  echo "$part: $1" | tee -a "$results/summary.txt"
  [ "$1" = passed ] || status=1
}

# within SECONDS COMMAND...
within() {
  { timeout -k 5 "$@" 2>&1; echo $? >"$results/.status"; } | tee "$results/$part.log"
  case $(cat "$results/.status") in
    0) conclude passed ;;
    124 | 137) conclude "stopped after $1 seconds" ;;
    *) conclude FAILED ;;
  esac
  rm "$results/.status"
}

# measure SECONDS PROGRAM SECTION...
measure() {
  # shellcheck disable=SC2086
  within "$@" --workloads workloads --out "$results" --repetitions 2 ${BENCH_OPTIONS:-}
}

test_dlpack() {
  export PYTHONPATH="$PWD/python"
  if "$python" -c 'import manymatch' 2>"$results/$part.log"; then
    within 30 "$python" dlpack.py
  else
    conclude "NOT run: set \$PYTHON to a Python $(cat python/version) that has NumPy"
  fi
}

sanitize() {
  if command -v compute-sanitizer >/dev/null; then
    within 30 compute-sanitizer --tool "$part" --error-exitcode 1 bin/gpu_tests \
      --gtest_filter='*Flooded*:*LongPatterns*:*AddedUp*:*OnePath*:*Characters*:*Loads*:*Alignment*'
  else
    conclude "NOT run: compute-sanitizer is not on PATH"
  fi
}

# Without a GPU the tests would be skipped, not failed.
lack=$(echo ushers | bin/manymatch --device cuda -q she 2>&1 | grep 'no CUDA device')
{ nvidia-smi --query-gpu=name,driver_version,memory.total --format=csv; lscpu; } \
  >"$results/machine.txt" 2>&1

for part in $parts; do
  if [ -n "$lack" ] && [ "$part" != cores ]; then
    conclude "NOT run: $lack"
    continue
  fi
  case $part in
    tests) within 90 bin/gpu_tests ;;
    calls) measure 150 bin/bench_gpu copies calls ;;
    tables) measure 40 bin/bench_gpu tables ;;
    dlpack) test_dlpack ;;
    cores) measure 60 bin/bench_methods cores ;;
    memcheck | racecheck | synccheck) sanitize ;;
    kernels) measure 80 bin/bench_gpu kernels ;;
    sweep) measure 30 bin/bench_gpu trials shapes ;;
    *) conclude "NOT run: there is no such part" ;;
  esac
done
exit $status
