// FASTA and FASTQ. A record's body is its sequence, still wrapped.
#pragma once

#include "input/record_reader.hpp"
#include "records/fields.hpp"

namespace manymatch::readers {

std::unique_ptr<RecordReader> make_fasta_reader(ByteSource& source, size_t chunk_size);
std::unique_ptr<RecordReader> make_fastq_reader(ByteSource& source, size_t chunk_size);

enum class SequenceFormat { none, undecided, fasta, fastq };

// By a source's first bytes. It is `undecided` if that takes more of them.
SequenceFormat detect_sequences(std::string_view head);

// The names are "name" and "sequence"; none stands for the sequence. With `adds_stems`, a name such
// as "r7/1" is followed by a second text, "r7".
std::unique_ptr<Fields> make_sequence_fields(SequenceFormat format,
                                             const std::vector<std::string>& names,
                                             bool adds_stems);

// The first word of a header line, without its '>' or '@'.
std::string_view read_name(std::string_view header);
// Skips blank lines, byte-order marks, and comments that open with ';' or '#'.
std::string_view skip_to_sequence_record(std::string_view text);
// Appends a sequence without its line ends, its spaces, and the lines that open with ';'.
void append_unwrapped(std::string& out, std::string_view wrapped);

}  // namespace manymatch::readers
