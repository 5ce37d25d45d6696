#!/bin/sh
# Installs each argument in a fresh environment, and runs the README's Python example there.
set -eu
readme=$(realpath "$(dirname "$0")/../README.md")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
for package; do
  python3 -m venv --clear "$folder/venv"
  "$folder/venv/bin/pip" install -q "$package"
  (cd "$folder" && venv/bin/python -m doctest "$readme" && echo ushers | venv/bin/manymatch -q she)
  echo "$package: the example and the command work"
done
