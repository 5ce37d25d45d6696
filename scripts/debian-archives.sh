# For `.`: fetches from the system's own Debian archives into the current folder, without root and
# installing nothing.

# debian_index ARCHITECTURE: reads the lists of packages and of their sources.
debian_index() {
  mkdir -p lists/partial
  for type in deb deb-src; do
    apt-get indextargets --format "$type \$(REPO_URI) \$(RELEASE) \$(COMPONENT)" \
      'Created-By: Packages' 'Origin: Debian' 'Component: main'
  done | sort -u >sources.list
  debian_architecture=$1
  debian update
}

# debian ARGUMENT...: apt-get, on those lists.
debian() {
  apt-get -qq -o APT::Architecture="$debian_architecture" \
    -o APT::Architectures="$debian_architecture" -o APT::Sandbox::User=root \
    -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$PWD/lists" -o Dir::State::Status=/dev/null -o Dir::Cache="$PWD" "$@"
}

# compile_simdjson ARCHIVE: from the source package in the current folder.
compile_simdjson() {
  tar -xf simdjson_*.orig.tar.* --strip-components=2 --wildcards '*/singleheader/simdjson.*'
  ${CXX:-c++} -std=c++17 -O3 -DNDEBUG -DSIMDJSON_THREADS_ENABLED=1 -fPIC -c simdjson.cpp
  mkdir -p "$(dirname "$1")"
  ar rcs "$1" simdjson.o
}
