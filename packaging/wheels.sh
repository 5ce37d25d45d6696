#!/bin/sh
# Writes manylinux_2_28 wheels to dist/: one for Python 3.11, and one for 3.12 and all later ones.
set -eu
cd "$(dirname "$0")/.."
. packaging/common.sh
use_wheel_tools
[ -d "$work/tools" ] || "$work/python-3.12/bin/python" -m venv "$work/tools"
"$work/tools/bin/pip" install -q auditwheel patchelf wheel 'nanobind>=3,<4'

rm -rf "$work/wheels"
for python in 3.11 3.12; do
  # Both use one build folder, so the library is compiled once.
  "$work/python-$python/bin/python" -m pip wheel -q --no-deps -w "$work/wheels" . \
    -C build-dir="$work/wheel" -C wheel.py-api=cp312 -C cmake.define.MANYMATCH_CUDA=OFF
done

for wheel in "$work"/wheels/*.whl; do
  unpacked=${wheel%.whl}
  "$work/tools/bin/wheel" unpack -d "$unpacked" "$wheel"
  packaging/licences.sh wheel x86_64 "$(echo "$unpacked"/*/*.dist-info)/licenses/linked"
  "$work/tools/bin/patchelf" --remove-rpath "$unpacked"/*/manymatch/_core.*so \
    "$unpacked"/*/manymatch/bin/manymatch
  "$work/tools/bin/wheel" pack -d "$work/wheels" "$unpacked"/*
  PATH=$work/tools/bin:$PATH auditwheel repair --plat manylinux_2_28_x86_64 --only-plat \
    -w dist "$wheel"
done
