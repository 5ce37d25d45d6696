# All that `make` needs, for Linux on x86-64, without root:
#   conda env create -f environment.yml && conda activate manymatch && make
name: manymatch
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - sysroot_linux-64=2.28  # What is built then runs with that glibc or a later one.
  - cmake>=3.25
  - make
  - ninja
  - pkg-config
  - bzip2
  - isa-l
  - libarchive
  - libhwy
  - libiconv
  - libidn2
  - liblzma-devel
  - libutf8proc
  - lz4-c
  - simdjson
  - xxhash
  - zlib
  - zstd
  # For `pip install .`
  - pip
  - python>=3.10
