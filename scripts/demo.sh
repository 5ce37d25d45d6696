#!/bin/sh
# Searches a dictionary's text for every long English word: demo.sh PROGRAM
set -eu
manymatch=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
grep -E '^[a-z]{12,}$' /usr/share/dict/american-english-insane >words.txt
gzip -dc /usr/share/dictd/gcide.dict.dz >dictionary.txt

echo "$(wc -l <words.txt) words, $(wc -c <dictionary.txt) bytes of text. The commonest:"
"$manymatch" -w --tally --stats -f words.txt dictionary.txt >tally.tsv
sort -rn tally.tsv | head -n 10
