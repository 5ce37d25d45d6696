#!/bin/sh
# Unpacks Debian's arm64 builds of the library's dependencies into a folder, installing nothing.
set -eu
root=$(realpath -m "$1")
mkdir -p "$root/lists/partial"
cd "$root"
apt="apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root
  -o Dir::State::Lists=$root/lists -o Dir::State::Status=/dev/null -o Dir::Cache=$root"
$apt update
$apt download libhwy-dev libutf8proc-dev libxxhash-dev libidn2-dev libunistring-dev \
  libgtest-dev libgmock-dev libboost-context1.74-dev
for package in *.deb; do dpkg -x "$package" .; done
