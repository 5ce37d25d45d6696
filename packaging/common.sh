# For `.`, from the root of the source: what the archive's and the wheels' scripts share.
work=$PWD/build/dist
version=$(sed -n 's/^project(manymatch VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)

if ! command -v micromamba >/dev/null; then
  echo "$0: this needs micromamba, to fetch compilers and libraries from conda-forge" >&2
  exit 1
fi

# conda_prefix FOLDER ARGUMENT...: makes an environment of conda-forge's packages, once.
conda_prefix() {
  [ -d "$1/conda-meta" ] || micromamba create -y -q -c conda-forge --override-channels -p "$@"
}

# use_libraries CPU: points the next CMake run at that processor's static libraries, in $libraries.
use_libraries() {
  libraries=$work/libraries-$1
  [ "$libraries/ready" -nt packaging/libraries.sh ] || packaging/libraries.sh "$1" "$libraries"
  export PKG_CONFIG_SYSROOT_DIR="$libraries"
  export PKG_CONFIG_LIBDIR="$libraries/usr/lib/$1-linux-gnu/pkgconfig"
  export CMAKE_LIBRARY_PATH="$libraries/usr/lib/$1-linux-gnu"
  export CMAKE_INCLUDE_PATH="$libraries/usr/include"
}

# Points the next build at glibc 2.28, and makes $work/python-3.11 and $work/python-3.12.
use_wheel_tools() {
  use_libraries x86_64
  # conda-forge's compiler builds against an old glibc. It is the version that Debian 12 has, for
  # which the kernels are tuned.
  conda_prefix "$work/compiler" gxx_impl_linux-64=12 sysroot_linux-64=2.28
  export CC="$work/compiler/bin/x86_64-conda-linux-gnu-gcc"
  export CXX="$work/compiler/bin/x86_64-conda-linux-gnu-g++"
  export LDFLAGS='-static-libstdc++ -static-libgcc'
  conda_prefix "$work/python-3.11" python=3.11 pip
  conda_prefix "$work/python-3.12" python=3.12 pip
}
