#!/bin/sh
# Builds from source as a user would, and runs the result: check-source-builds.sh conda|fetch-content
set -eu
cd "$(dirname "$0")/.."
. packaging/common.sh
source=$PWD
folder=$work/check-$1
mkdir -p "$folder"

case $1 in
  conda)
    conda_prefix "$folder/environment" -f environment.yml
    mkdir -p "$folder/source"
    git ls-files -co --exclude-standard | tar -c -T - | tar -x -C "$folder/source"
    # In a namespace where the user is not root, and where sudo cannot work.
    micromamba run -p "$folder/environment" \
      unshare --map-user=1000 --map-group=1000 make -C "$folder/source"
    command=$folder/source/build/release/manymatch
    if ldd "$command" | grep '=>' | grep -Ev "=> $folder/|lib(c|m|dl|rt|pthread|resolv)\.so"; then
      echo "$0: those libraries are not the environment's" >&2 && exit 1
    fi
    cd tests/cli
    MANYMATCH_COMMAND=$command "$source/build/venv/bin/pytest" -q test_docs.py test_encodings.py \
      test_json_lines.py test_matching.py
    ;;
  fetch-content)
    cmake -G Ninja -S tests/packaging/consumer -B "$folder"
    cmake --build "$folder"
    for program in find_shared find_static; do
      [ "$("$folder/$program" | xargs)" = '1 4 1 2 4 0 2 6 2' ]
    done
    ;;
esac
echo "The $1 build works"
