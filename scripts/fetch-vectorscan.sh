#!/bin/sh
# Puts Vectorscan in the given folder: Debian's build as vectorscan-debian.so, and the newest that
# runs here as vectorscan.so. Debian's cannot be installed beside Hyperscan, so it is only unpacked.
set -eu
mkdir -p "$1"
cd "$1"
out=$PWD

if [ ! -f vectorscan-debian.so ]; then
  apt-get download -qq libvectorscan5
  dpkg-deb -x libvectorscan5_*.deb debian
  cp debian/usr/lib/*/libhs.so.5 vectorscan-debian.so
fi

[ ! -f vectorscan.so ] || exit 0
# conda-forge's build is the newer, but it needs AVX-512 and is static.
if command -v micromamba >/dev/null && grep -q avx512_vbmi2 /proc/cpuinfo; then
  micromamba create --quiet --yes --prefix "$out/conda" --channel conda-forge vectorscan
  g++ -shared -o vectorscan.so -Wl,-Bsymbolic,-rpath,"$out/conda/lib" -L"$out/conda/lib" \
    -Wl,--whole-archive conda/lib/libhs.a -Wl,--no-whole-archive
else
  cp vectorscan-debian.so vectorscan.so
fi
