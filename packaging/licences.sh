#!/bin/sh
# Gathers the licences of what a release links, and says which versions those are:
# licences.sh archive|wheel CPU FOLDER
set -eu
. packaging/common.sh
kind=$1 cpu=$2 folder=$3
libraries=$work/libraries-$cpu
mkdir -p "$folder"
cp packaging/NOTICE "$folder"
for text in Apache-2.0 GPL-2 GPL-3 LGPL-2.1 LGPL-3 CC0-1.0; do
  cp "/usr/share/common-licenses/$text" "$folder"
done

# add NAME ORIGIN LICENCE_FILE
add() {
  cp "$3" "$folder/$1.txt"
  printf '%-14s %s\n' "$1" "$2" >>"$folder/NOTICE"
}

for package in "$libraries"/downloads/*-dev_*.deb; do
  name=$(dpkg-deb -f "$package" Package)
  origin=$(dpkg-deb -W --showformat '${source:Package} ${source:Version}' "$package")
  add "${origin% *}" "Debian's source package $origin" "$libraries/usr/share/doc/$name/copyright"
done

# The runtime's licence is the same for each build of GCC 12.
gcc_licence=/usr/share/doc/gcc-12-base/copyright
if [ "$kind" = wheel ]; then
  add gcc "conda-forge's $("$CXX" -dumpfullversion), for its runtime libraries" $gcc_licence
  add nanobind "from PyPI" "$(find "$work/tools" -path '*/nanobind-*.dist-info/*' -name LICENSE)"
else
  add gcc "Debian's $("$cpu-linux-gnu-g++" -dumpfullversion), for its runtime libraries" $gcc_licence
  glibc=$(dpkg-query -S "$(realpath "$("$cpu-linux-gnu-gcc" -print-file-name=libc.a)")" | cut -d: -f1)
  add glibc "Debian's $glibc $(dpkg-query -W -f '${Version}' "$glibc")" \
    /usr/share/doc/libc6/copyright
  add libiconv "conda-forge's $(basename "$libraries"/libiconv/conda-meta/libiconv-*.json .json)" \
    "$folder/LGPL-2.1"
fi
