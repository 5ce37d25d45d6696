#!/bin/sh
# Makes shared libraries, in the given folder, of the peers that Debian does not ship as one.
set -eu
mkdir -p "$1"
out=$(cd "$1" && pwd)

# Debian 12 has only aho-corasick 0.7, so the crates come from Debian 13's packages, on the mirror
# that apt uses. They hold only source code, so the amd64 ones serve every processor.
unpack_crate() {
  crate=$1 version=$2 sha256=$3
  [ ! -d "$out/crates/usr/share/cargo/registry/$crate-${version%-*}" ] || return 0
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
  package=librust-$crate-dev_${version}_amd64.deb
  /usr/lib/apt/apt-helper -qq download-file \
    "${mirror:?apt lists no Debian mirror; run apt-get update}pool/main/r/rust-$crate/$package" \
    "$out/$package" "SHA256:$sha256"
  dpkg-deb -x "$out/$package" "$out/crates"
}
unpack_crate aho-corasick 1.1.3-1 d1277c6e5f8b8266ec85163b0fcc0314e23a2f41e61acef9e1a5ddf228bdad44
unpack_crate memchr 2.7.4-1 ac11a7479b256ec5a396c9efe8c8d1c7273b880b68e72b8ddd73618741f1a7fd

# Cargo writes its lock file beside the sources, so it gets a copy.
cp -R -p "$(dirname "$0")/../bench/peer/aho_corasick" "$out"
cargo build --quiet --release --offline --manifest-path "$out/aho_corasick/Cargo.toml" \
  --config 'source.crates-io.replace-with="debian"' \
  --config "source.debian.directory=\"$out/crates/usr/share/cargo/registry\""
cp "$out/aho_corasick/target/release/libaho_corasick_peer.so" "$out/aho-corasick.so"

"$(dirname "$0")/fetch-vectorscan.sh" "$out"
