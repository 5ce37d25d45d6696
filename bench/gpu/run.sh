#!/bin/sh
# Tests and times the CUDA back end on this machine: run.sh [RESULTS [PART]...]
#
# The parts run in order of value, and no failure skips a later one. A part that is named alone may
# take 450 seconds. Otherwise each has a shorter limit, which keeps the whole under 10 minutes.
# Each writes its log and its tables' rows to RESULTS as it goes, and after each, all that is there
# is packed in RESULTS/results.tar.gz. The status is 0 if all of them passed.
# More options for the benchmarks, such as --megabytes 8, go in $BENCH_OPTIONS.
set -u
results=$(realpath -m "${1:-results}")
[ $# = 0 ] || shift
parts=${*:-tests calls sweep tables dlpack cores memcheck racecheck synccheck kernels}
seconds_alone=$([ $# = 1 ] && echo 450)
mkdir -p "$results" && cd "$(dirname "$0")" || exit 2
python=${PYTHON:-python3}
status=0

conclude() {
  echo "$part: $1" | tee -a "$results/summary.txt"
  [ "$1" = passed ] || status=1
  (cd "$results" && tar -czf .packing --exclude=results.tar.gz -- * && mv .packing results.tar.gz)
}

# within SECONDS COMMAND...
within() {
  seconds=${seconds_alone:-$1}
  shift
  { timeout -k 5 "$seconds" "$@" 2>&1; echo $? >"$results/.status"; } | tee "$results/$part.log"
  case $(cat "$results/.status") in
    0) conclude passed ;;
    124 | 137) conclude "stopped after $seconds seconds" ;;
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
  if "$python" -c 'import manymatch, numpy' 2>"$results/$part.log"; then
    within 30 "$python" dlpack.py
  else
    conclude "NOT run: set \$PYTHON to a Python 3.11 or later that has NumPy"
  fi
}

sanitize() {
  if command -v compute-sanitizer >/dev/null; then
    within 20 compute-sanitizer --tool "$part" --error-exitcode 1 bin/gpu_tests \
      --gtest_filter='*Flood*:*OwnPlan*:*LongPatterns*:*AddedUp*:*OnePath*:*Characters*:*Loads*:*Alignment*'
  else
    conclude "NOT run: compute-sanitizer is not on PATH"
  fi
}

# A card that CUDA cannot use, as under its errors 802 and 803, is a failure and no reason to skip.
has_card() { nvidia-smi -L 2>/dev/null | grep -q '^GPU' || ls /dev/nvidia[0-9]* >/dev/null 2>&1; }
lack=$(has_card || echo ushers | bin/manymatch --device cuda -q she 2>&1 | grep 'no CUDA device')
export MANYMATCH_REQUIRE_GPU=1
{ nvidia-smi --query-gpu=name,driver_version,memory.total --format=csv; lscpu; } \
  >"$results/machine.txt" 2>&1

for part in $parts; do
  if [ -n "$lack" ] && [ "$part" != cores ]; then
    conclude "NOT run: $lack"
    continue
  fi
  case $part in
    tests) within 90 bin/gpu_tests ;;
    calls) measure 130 bin/bench_gpu copies calls ;;
    tables) measure 40 bin/bench_gpu tables ;;
    dlpack) test_dlpack ;;
    cores) measure 50 bin/bench_methods cores ;;
    memcheck | racecheck | synccheck) sanitize ;;
    kernels) measure 50 bin/bench_gpu kernels ;;
    sweep) measure 100 bin/bench_gpu trials shapes ;;
    *) conclude "NOT run: there is no such part" ;;
  esac
done
exit $status
