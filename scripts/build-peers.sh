#!/bin/sh
# Makes shared libraries, in the given folder, of the peers that Debian does not ship as one.
set -eu
mkdir -p "$1"
out=$(cd "$1" && pwd)

# Cargo writes its lock file beside the sources, so it gets a copy.
cp -R -p "$(dirname "$0")/../bench/peer/aho_corasick" "$out"
cargo build --quiet --release --offline --manifest-path "$out/aho_corasick/Cargo.toml" \
  --config 'source.crates-io.replace-with="debian"' \
  --config 'source.debian.directory="/usr/share/cargo/registry"'
cp "$out/aho_corasick/target/release/libaho_corasick_peer.so" "$out/aho-corasick.so"

"$(dirname "$0")/fetch-vectorscan.sh" "$out"
