#!/bin/sh
# Builds and packs what bench/gpu/run.sh needs on a GPU host with no network:
# gpu-bundle.sh WORKLOADS ARCHIVE
# It is built as the wheels are, so it needs only glibc 2.28 and a driver.
set -eu
data=$(realpath "$1") archive=$(realpath -m "$2")
cd "$(dirname "$0")/.."
. packaging/common.sh
use_wheel_tools
build=$work/gpu
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
bundle=$staging/manymatch-gpu
mkdir -p "$bundle/bin" "$bundle/workloads" "$(dirname "$archive")"

# Debian's build of GoogleTest needs a later glibc.
googletest=$work/googletest
cmake -G Ninja -S /usr/src/googletest -B "$googletest/build" -DBUILD_GMOCK=OFF \
  -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_INSTALL_PREFIX="$googletest" >/dev/null
cmake --build "$googletest/build" --target install >/dev/null

# For profilers and compute-sanitizer, which then name the lines of the kernels.
export NVCC_APPEND_FLAGS=-lineinfo
programs='manymatch gpu_tests bench_gpu bench_methods'
# One extension serves Python 3.11, and the other all later ones. Boost is for the emulator, which
# is not built.
for python in 3.11 3.12; do
  "$work/python-$python/bin/python" -m pip wheel -q --no-deps -w "$staging" . \
    -C build-dir="$build" -C wheel.py-api=cp312 -C cmake.define.GTest_ROOT="$googletest" \
    -C cmake.define.MANYMATCH_TESTS=ON -C cmake.define.MANYMATCH_BENCH=ON \
    -C cmake.define.boost_context=unused \
    -C build.targets='_core;manymatch_cli;gpu_tests;bench_gpu;bench_methods'
done
for wheel in "$staging"/*.whl; do
  "$work/python-3.12/bin/python" -m zipfile -e "$wheel" "$bundle/python"
done
rm -r "${bundle:?}/python/manymatch/bin"
for program in $programs; do strip -o "$bundle/bin/$program" "$build/$program"; done
cp -r bench/gpu/run.sh bench/gpu/dlpack.py src/cuda/kernels LICENSE "$bundle"

# The benchmark repeats each text to 512 MB, so a part of it will do.
for workload in words-1k sigs-50k prose-100 prose-5k prose-50k ioc-1m; do
  cp "$data/$workload.hex" "$bundle/workloads"
  head -c 8000000 "$data/$workload.text" >"$bundle/workloads/$workload.text"
done
tar -C "$staging" -I 'xz -T0 -3' -cf "$archive" manymatch-gpu
du -h "$archive"
if [ "$(stat -c %s "$archive")" -gt 64000000 ]; then
  echo "$0: the bundle is past the 64 MB that a GPU host may have room for" >&2
  exit 1
fi
