#!/bin/sh
# Installs whichever Debian 12 packages are missing for the named jobs. On other systems it names
# them and leaves the installing to you, as it does if it cannot become root. With --missing first,
# it only prints them.
set -eu

only_print=false
if [ "${1-}" = --missing ]; then
  only_print=true
  shift
fi

# Its fork has the same interface, and is built for more processors.
hyperscan=$([ "$(uname -m)" = x86_64 ] && echo libhyperscan-dev || echo libvectorscan-dev)

without_root="Without root, conda-forge has all that a plain \`make\` needs:
  conda env create -f environment.yml && conda activate manymatch && make"

packages_for() {
  case $1 in
    build) echo g++ cmake ninja-build pkg-config libhwy-dev libutf8proc-dev libxxhash-dev \
      libidn2-dev libunistring-dev zlib1g-dev libisal-dev libzstd-dev liblzma-dev libbz2-dev liblz4-dev \
      libarchive-dev nettle-dev libsimdjson-dev ;;
    python) echo python3-dev ;;
    test) echo clang libgtest-dev libboost-context-dev python3-dev python3-venv default-jre-headless \
      unicode-data seqkit tshark zstd xz-utils bzip2 lz4 zip p7zip-full strace time grepcidr yara bbmap \
      zsh fish $hyperscan ;;
    demo) echo dict-gcide wamerican-insane ;;
    data) echo python3 dict-gcide wamerican-insane modsecurity-crs linux-doc-6.1 ragout-examples \
      python3-jieba fortunes-zh fortunes-ru ;;
    bench) echo libhyperscan-dev python3-dev python3-venv ;;
    peers) echo ripgrep ugrep jq csvkit time lz4 zstd p7zip-full grepcidr yara bbmap bowtie \
      cutadapt seqkit ;;
    rust) echo cargo ;;
    lint) echo clang clang-format clang-tidy libhyperscan-dev ;;
    sanitize) echo clang libclang-rt-14-dev ;;
    arm) echo g++-aarch64-linux-gnu qemu-user ;;
    dist) echo nasm xz-utils g++-aarch64-linux-gnu qemu-user ;;
    *) echo "$0: unknown job '$1'" >&2 && exit 2 ;;
  esac
}

# The tools and libraries may come from elsewhere, such as a conda environment.
can_build() {
  [ "$(id -u)" != 0 ] || [ -n "${CONDA_PREFIX-}" ] || return 1
  command -v cmake && command -v ninja && echo '#include <bzlib.h>' | ${CXX:-c++} -E -x c++ - &&
    pkg-config libhwy libutf8proc libxxhash libidn2 zlib libisal libzstd liblzma liblz4 libarchive \
      simdjson
} >/dev/null 2>&1

wanted=$(for job; do { [ "$job" = build ] && can_build; } || packages_for "$job"; done)
[ -n "$wanted" ] || exit 0
if ! command -v apt-get >/dev/null; then
  if $only_print; then echo $wanted && exit 0; fi
  echo "This needs your system's equivalents of:" $wanted >&2
  echo "$without_root" >&2
  exit 0
fi

missing=$(for package in $wanted; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || echo "$package"
done)
[ -n "$missing" ] || exit 0
if $only_print; then echo $missing && exit 0; fi

echo Installing $missing
sudo=$([ "$(id -u)" = 0 ] || echo sudo)
if ! $sudo true 2>/dev/null; then
  echo "That needs root. An administrator can run: apt-get install" $missing >&2
  echo "$without_root" >&2
  exit 1
fi
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing \
  >/dev/null
