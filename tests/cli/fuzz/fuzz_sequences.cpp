// The first byte chooses the format and the chunk size; the rest is the file.
#include "read_records.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace manymatch::cli;
  if (size == 0) return 0;
  compare_chunk_sizes(data[0] % 2 == 0 ? make_fasta_reader : make_fastq_reader,
                      {reinterpret_cast<const char*>(data + 1), size - 1}, data[0] / 2 + 1);
  return 0;
}
