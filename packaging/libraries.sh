#!/bin/sh
# Gathers static builds of all that the command links, installing nothing: libraries.sh CPU FOLDER
# They are Debian's, so a release has the versions that the tests ran with.
set -eu
. "$(dirname "$0")/../scripts/debian-archives.sh"
cpu=$1
case $cpu in
  x86_64) architecture=amd64 platform=linux-64 isal_arch= ;;
  aarch64) architecture=arm64 platform=linux-aarch64 isal_arch=aarch64 ;;
esac
export CC=$cpu-linux-gnu-gcc CXX=$cpu-linux-gnu-g++
root=$(realpath -m "$2")
lib=$root/usr/lib/$cpu-linux-gnu
rm -rf "$root"
mkdir -p "$root/downloads"
cd "$root/downloads"

debian_index $architecture
debian download libhwy-dev libxxhash-dev libutf8proc-dev libidn2-dev libunistring-dev \
  libarchive-dev nettle-dev zlib1g-dev libisal-dev libzstd-dev liblz4-dev liblzma-dev libbz2-dev \
  libsimdjson-dev
for package in *.deb; do dpkg -x "$package" "$root"; done
find "$root/usr" -name '*.so' -delete
# Aliases for old versions of the shared libidn2 would stop the link of a Python extension.
"$cpu-linux-gnu-objcopy" --wildcard --strip-symbol='*@*' "$lib/libidn2.a"

# Debian has no static simdjson or ISA-L, and its static bzip2 cannot be part of a Python extension.
debian source --download-only simdjson libisal bzip2
unpack() { mkdir "$1" && tar -xf "$1"_*.orig.tar.?z* -C "$1" --strip-components=1; }
rm -f ./*.asc
compile_simdjson "$lib/libsimdjson.a"
unpack libisal
make -s -C libisal -f Makefile.unx lib host_cpu="$cpu" arch="$isal_arch" CC="$CC -fPIC" \
  have_threads=n units='igzip crc' >/dev/null
cp libisal/bin/isa-l.a "$lib/libisal.a"
unpack bzip2
make -s -C bzip2 libbz2.a CC="$CC -fPIC -w" >/dev/null
cp bzip2/libbz2.a "$lib"
install -D -m 644 bzip2/LICENSE "$root/usr/share/doc/libbz2-1.0/copyright"

# glibc's iconv loads a module for each encoding. GNU libiconv holds them all, and Debian lacks it.
micromamba create -y -q -p "$root/libiconv" -c conda-forge --override-channels \
  --platform $platform --no-deps libiconv
touch "$root/ready"
