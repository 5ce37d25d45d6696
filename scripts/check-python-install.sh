#!/bin/sh
# Installs a package in a fresh environment: check-python-install.sh PYTHON PACKAGE
# There it runs the README's Python example and the command, and then, with the extras added, the
# Python of the guide and of docs/python.md.
set -eu
root=$(realpath "$(dirname "$0")/..")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"$1" -m venv "$folder/venv"
"$folder/venv/bin/pip" install -q "$2"
cd "$folder"
unset PYTHONPATH
venv/bin/python -m doctest "$root/README.md"
echo ushers | venv/bin/manymatch -q she
venv/bin/pip install -q --no-compile 'manymatch[duckdb,polars]' pandas pytest
venv/bin/pytest -q -p no:cacheprovider "$root/tests/python/test_manual.py" -k 'not Hugging and not Dask'
echo "$2: the examples and the command work"
