/* The C interface. It follows the C++ one, whose headers say more about each option.
 *
 * A call that can fail returns a status, and manymatch_last_error() gives the cause. It writes
 * its results only if it succeeds. No exception crosses this interface.
 */
#ifndef MANYMATCH_MANYMATCH_H
#define MANYMATCH_MANYMATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum manymatch_status {
  MANYMATCH_OK = 0,
  MANYMATCH_STOPPED = 1, /* A sink or keep_going ended the scan. */
  MANYMATCH_INVALID_ARGUMENT = 2,
  MANYMATCH_LIMIT_EXCEEDED = 3,
  MANYMATCH_IO_ERROR = 4,
  MANYMATCH_BAD_INDEX = 5,
  MANYMATCH_DEVICE_ERROR = 6,
  MANYMATCH_OUT_OF_MEMORY = 7,
  MANYMATCH_OTHER_ERROR = 8
} manymatch_status;

/* The cause of this thread's latest failure. It is valid until the next one. */
const char* manymatch_last_error(void);
/* If that failure was a fault in one entry of a list, its place there. Otherwise SIZE_MAX. */
size_t manymatch_last_error_entry(void);
/* "MAJOR.MINOR.PATCH". */
const char* manymatch_version(void);
/* The cores that this process may use: what 0 threads stands for. */
uint32_t manymatch_available_cores(void);
/* The instruction set that a scan with this cap runs on. Both are MANYMATCH_ISA_*. */
manymatch_status manymatch_active_isa(uint32_t max_isa, uint32_t* isa);

/* Options. Zero is every member's default, and a null pointer to options stands for all the
 * defaults. Set struct_size to the struct's size, so that later releases can add members:
 *
 *   manymatch_scan_options options = {.struct_size = sizeof options, .threads = 1};
 */

enum { MANYMATCH_FOLD_NONE, MANYMATCH_FOLD_ASCII, MANYMATCH_FOLD_UNICODE };
enum {
  MANYMATCH_ENGINE_AUTO,
  MANYMATCH_ENGINE_FILTER,
  MANYMATCH_ENGINE_DFA,
  MANYMATCH_ENGINE_WU_MANBER
};
enum { MANYMATCH_KIND_ALL, MANYMATCH_KIND_LONGEST, MANYMATCH_KIND_FIRST };
enum { MANYMATCH_BOUNDARY_NONE, MANYMATCH_BOUNDARY_WORD, MANYMATCH_BOUNDARY_LINE };
enum { MANYMATCH_DEVICE_CPU, MANYMATCH_DEVICE_CUDA };
enum { MANYMATCH_SCHEDULE_DYNAMIC, MANYMATCH_SCHEDULE_FIXED };
enum {
  MANYMATCH_ISA_BEST,
  MANYMATCH_ISA_SCALAR,
  MANYMATCH_ISA_NEON,
  MANYMATCH_ISA_AVX2,
  MANYMATCH_ISA_AVX512
};
enum { MANYMATCH_STAGING_DIAGONAL, MANYMATCH_STAGING_LINEAR, MANYMATCH_STAGING_NONE };
enum { MANYMATCH_CASE_AS_SET, MANYMATCH_CASE_IGNORE_ASCII, MANYMATCH_CASE_EXACT };

/* These are flags, to be joined with |. */
enum { MANYMATCH_LOAD_REBUILD = 1, MANYMATCH_LOAD_MAP = 2 };
enum {
  MANYMATCH_NORMALIZE_NFKC = 1,
  MANYMATCH_NORMALIZE_ACCENTS = 2,
  MANYMATCH_NORMALIZE_PUNCTUATION = 4,
  MANYMATCH_NORMALIZE_SPACES = 8,
  MANYMATCH_NORMALIZE_TYPOGRAPHY = 16
};

/* Any bytes, with no terminator. data may be null if size is 0. */
typedef struct manymatch_bytes {
  const char* data;
  size_t size;
} manymatch_bytes;

/* Where a pattern may match, in bytes from the start of the text, record or stream. */
typedef struct manymatch_placement {
  uint64_t min_start;
  uint64_t max_end; /* 0 is no limit. */
} manymatch_placement;

typedef struct manymatch_compile_options {
  size_t struct_size;
  uint32_t case_folding;    /* MANYMATCH_FOLD_* */
  uint32_t engine;          /* MANYMATCH_ENGINE_* */
  uint32_t partitions;      /* The number of automata that the set is split into. */
  uint32_t threads;         /* 0 is every core that the process may use. */
  size_t dfa_memory_budget; /* Bytes for full DFA rows. */
  /* Called now and then on the caller's thread, unless null. Returning false ends the call. */
  bool (*keep_going)(void* context);
  void* keep_going_context;

  /* How a list's entries become patterns, and what they match. */
  uint32_t normalize; /* MANYMATCH_NORMALIZE_* */
  uint32_t ngrams;
  uint32_t kmers;
  bool both_strands;
  bool hex;
  bool wide;
  bool indicators;
  const uint8_t* letter_cases; /* Null, or a MANYMATCH_CASE_* for each entry. */
  bool canonical;
  bool escapes;
  const manymatch_placement* placements; /* Null, or one for each entry. */

  /* These two are hints, which never change a result. */
  bool short_texts;       /* Build for manymatch_which() and manymatch_feed(). */
  manymatch_bytes sample; /* Some typical text, to plan with. */

  uint32_t mismatches;
  bool iupac;
} manymatch_compile_options;

typedef struct manymatch_load_options {
  size_t struct_size;
  uint32_t flags; /* MANYMATCH_LOAD_* */
  /* The rest are as for compiling. */
  uint32_t threads;
  bool (*keep_going)(void* context);
  void* keep_going_context;
} manymatch_load_options;

typedef struct manymatch_scan_options {
  size_t struct_size;
  uint32_t kind;     /* MANYMATCH_KIND_* */
  uint32_t boundary; /* MANYMATCH_BOUNDARY_* */
  uint32_t device;   /* MANYMATCH_DEVICE_* */
  uint32_t threads;  /* 0 is every core that the process may use. */
  bool ascii_words;  /* Only ASCII letters, digits and '_' are word characters. */
  /* More word characters before and after a match: NUL-terminated UTF-8, or null. */
  const char* word_chars_left;
  const char* word_chars_right;
  /* Called on the caller's thread between blocks, unless null. Returning false stops the scan. */
  bool (*keep_going)(void* context);
  void* keep_going_context;

  uint64_t max_per_pattern; /* The most matches of each pattern in each text or record; 0 is all. */
  const char* line_terminator; /* Points to one byte, which may be NUL. Null is '\n'. */
  bool keep_carriage_return;   /* A line's final CR is part of it. */
  bool keep_byte_order_mark;   /* So is a UTF-8 byte-order mark that opens the text or record. */
  bool within_lines;           /* No match holds the terminator. */
  /* Of the matches that start in a line, only the first is sure to be there. It is faster. */
  bool first_in_line_suffices;
  /* Take the kind, boundary and word rules from the index's metadata, if it has them. */
  bool use_saved_options;

  /* Nothing from here on changes the result. */
  bool pin_threads;
  uint32_t schedule;    /* MANYMATCH_SCHEDULE_* */
  uint32_t max_isa;     /* MANYMATCH_ISA_* */
  uint32_t gpu_staging; /* MANYMATCH_STAGING_* */
  uint32_t gpu_threads_per_block;
  uint32_t gpu_chunk_bytes;
  uint32_t gpu_hit_capacity;
  size_t block_size;
} manymatch_scan_options;

/* Bytes that the library made and the caller frees. */
typedef struct manymatch_buffer manymatch_buffer;

manymatch_bytes manymatch_buffer_bytes(const manymatch_buffer* buffer);
/* Every *_free call accepts null. */
void manymatch_buffer_free(manymatch_buffer* buffer);

/* A compiled set of patterns. Any number of threads may scan with it at once. */
typedef struct manymatch_index manymatch_index;

/* Copies what it needs. labels is null, or has an entry for each pattern. */
manymatch_status manymatch_compile(const manymatch_bytes* patterns, const manymatch_bytes* labels,
                                   size_t count, const manymatch_compile_options* options,
                                   manymatch_index** index);
void manymatch_index_free(manymatch_index* index);

/* Replaces the file atomically. The metadata is the caller's own, and is stored as it is. */
manymatch_status manymatch_save(const manymatch_index* index, const char* path);
manymatch_status manymatch_save_with(const manymatch_index* index, const char* path,
                                     manymatch_bytes metadata);
/* Copies and checks the file, unless asked to map it. flags is as in manymatch_load_options. */
manymatch_status manymatch_load(const char* path, uint32_t flags, manymatch_index** index);
manymatch_status manymatch_load_with(const char* path, const manymatch_load_options* options,
                                     manymatch_index** index);
/* The same format in memory. Deserializing copies what it needs. */
manymatch_status manymatch_serialize(const manymatch_index* index, manymatch_bytes metadata,
                                     manymatch_buffer** saved);
manymatch_status manymatch_deserialize(manymatch_bytes saved, const manymatch_load_options* options,
                                       manymatch_index** index);
/* What was stored with a loaded index. The bytes belong to the index. */
manymatch_bytes manymatch_metadata(const manymatch_index* index);
/* Metadata that holds the kind, boundary and word rules, for the command, Python and
 * use_saved_options. */
manymatch_status manymatch_options_metadata(const manymatch_scan_options* options,
                                            manymatch_buffer** metadata);
/* Fails if the index is mapped, and its file has been overwritten in place. */
manymatch_status manymatch_check_unchanged(const manymatch_index* index);

size_t manymatch_pattern_count(const manymatch_index* index);
/* The bytes belong to the index. */
manymatch_status manymatch_pattern(const manymatch_index* index, size_t pattern,
                                   manymatch_bytes* bytes);
manymatch_status manymatch_label(const manymatch_index* index, size_t pattern,
                                 manymatch_bytes* bytes);
/* The place in the list that the pattern came from. Under some rules an entry gives several. */
manymatch_status manymatch_entry(const manymatch_index* index, size_t pattern, size_t* entry);
manymatch_status manymatch_placement_of(const manymatch_index* index, size_t pattern,
                                        manymatch_placement* placement);
/* In how many bytes a match's text differs from its pattern. It is 0 without `mismatches`. */
manymatch_status manymatch_distance(const manymatch_index* index, size_t pattern,
                                    manymatch_bytes matched, uint32_t* distance);
/* False only if no match can hold this byte. It reads all the patterns. */
manymatch_status manymatch_can_match_byte(const manymatch_index* index, char byte, bool* can);

typedef struct manymatch_entry_count {
  uint64_t count;
  uint64_t first; /* Its place in the list, if there is one. */
} manymatch_entry_count;

/* Set struct_size first, as for options. */
typedef struct manymatch_index_info {
  size_t struct_size;
  uint32_t engine; /* Never MANYMATCH_ENGINE_AUTO. */
  /* These are as in manymatch_compile_options. */
  uint32_t case_folding;
  uint32_t normalize;
  uint32_t ngrams;
  uint32_t kmers;
  bool both_strands;
  bool hex;
  bool wide;
  bool indicators;

  bool has_labels;
  size_t entries; /* In the list that it was compiled from. */
  size_t index_bytes;
  size_t longest_match;     /* The most bytes of text that one match can cover. */
  size_t context_bytes;     /* How far on each side of a match the text can decide it. */
  size_t partitions;        /* 0 unless the engine is MANYMATCH_ENGINE_DFA. */
  manymatch_bytes searcher; /* Its name, for diagnostics. */
  bool canonical;
  bool escapes;
  /* Under `indicators`, the entries that may not be sought as the feed's author meant. */
  manymatch_entry_count unrecognized; /* Of no known type, and so sought as they are written. */
  manymatch_entry_count skipped;      /* An ad-block list's exceptions and cosmetic rules. */
  manymatch_entry_count crowded;      /* Their comment opens with another indicator. */
  bool has_placements;
  bool short_texts;

  uint32_t mismatches;
  bool iupac;
} manymatch_index_info;

/* One of the automata of MANYMATCH_ENGINE_DFA. */
typedef struct manymatch_partition_info {
  size_t patterns; /* Distinct ones. */
  size_t pattern_bytes;
  size_t states;
  size_t table_bytes;
} manymatch_partition_info;

manymatch_status manymatch_info(const manymatch_index* index, manymatch_index_info* info);
manymatch_status manymatch_partition(const manymatch_index* index, size_t partition,
                                     manymatch_partition_info* info);

/* The bytes [start, end) of the text are an occurrence of the pattern with this index. */
typedef struct manymatch_match {
  uint64_t start;
  uint64_t end;
  uint32_t pattern;
} manymatch_match;

/* Receives matches in order, on the caller's thread, and returns false to stop the scan. */
typedef bool (*manymatch_sink)(const manymatch_match* matches, size_t count, void* context);

manymatch_status manymatch_find(const manymatch_index* index, manymatch_bytes text,
                                const manymatch_scan_options* options, manymatch_sink sink,
                                void* context);
/* Receives matches in batches of any order, on several threads at once. Each has a number below the
 * options' threads, or below manymatch_available_cores() if that is 0. */
typedef bool (*manymatch_worker_sink)(const manymatch_match* matches, size_t count, uint32_t worker,
                                      void* context);

/* Only for MANYMATCH_KIND_ALL with no max_per_pattern. */
manymatch_status manymatch_find_unordered(const manymatch_index* index, manymatch_bytes text,
                                          const manymatch_scan_options* options,
                                          manymatch_worker_sink sink, void* context);
/* *first is written only if *found is true. The scan ends with the block that holds it. */
manymatch_status manymatch_find_first(const manymatch_index* index, manymatch_bytes text,
                                      const manymatch_scan_options* options, manymatch_match* first,
                                      bool* found);
manymatch_status manymatch_count(const manymatch_index* index, manymatch_bytes text,
                                 const manymatch_scan_options* options, uint64_t* count);
manymatch_status manymatch_contains(const manymatch_index* index, manymatch_bytes text,
                                    const manymatch_scan_options* options, bool* found);
/* counts has room for one number a pattern. */
manymatch_status manymatch_tally(const manymatch_index* index, manymatch_bytes text,
                                 const manymatch_scan_options* options, uint64_t* counts);

/* There is one replacement for all the patterns, or one for each. */
manymatch_status manymatch_replace(const manymatch_index* index, manymatch_bytes text,
                                   const manymatch_bytes* replacements, size_t replacement_count,
                                   const manymatch_scan_options* options,
                                   manymatch_buffer** replaced);

/* A match in a batch of independent records. Its offsets count from the start of its record. */
typedef struct manymatch_record_match {
  uint64_t record;
  uint64_t start;
  uint64_t end;
  uint32_t pattern;
} manymatch_record_match;

typedef bool (*manymatch_record_sink)(const manymatch_record_match* matches, size_t count,
                                      void* context);

manymatch_status manymatch_find_batch(const manymatch_index* index, const manymatch_bytes* records,
                                      size_t record_count, const manymatch_scan_options* options,
                                      manymatch_record_sink sink, void* context);
/* counts and found have room for one entry a record. */
manymatch_status manymatch_count_batch(const manymatch_index* index, const manymatch_bytes* records,
                                       size_t record_count, const manymatch_scan_options* options,
                                       uint64_t* counts);
manymatch_status manymatch_contains_batch(const manymatch_index* index,
                                          const manymatch_bytes* records, size_t record_count,
                                          const manymatch_scan_options* options, bool* found);
/* counts has room for one number a pattern. */
manymatch_status manymatch_tally_batch(const manymatch_index* index, const manymatch_bytes* records,
                                       size_t record_count, const manymatch_scan_options* options,
                                       uint64_t* counts);
/* The results lie end to end in *replaced. offsets has room for record_count + 1 numbers, and
 * result i is the bytes [offsets[i], offsets[i + 1]). */
manymatch_status manymatch_replace_batch(const manymatch_index* index,
                                         const manymatch_bytes* records, size_t record_count,
                                         const manymatch_bytes* replacements,
                                         size_t replacement_count,
                                         const manymatch_scan_options* options,
                                         manymatch_buffer** replaced, int64_t* offsets);

/* An index, a scan's options and the memory to scan with, made once and used for many texts. Its
 * calls are those above, each of which makes a scanner of its own. One thread at a time may use a
 * scanner. It may outlive its index and its options, and is as good as new after any failure. */
typedef struct manymatch_scanner manymatch_scanner;

manymatch_status manymatch_scanner_open(const manymatch_index* index,
                                        const manymatch_scan_options* options,
                                        manymatch_scanner** scanner);
void manymatch_scanner_free(manymatch_scanner* scanner);

manymatch_status manymatch_scanner_find(manymatch_scanner* scanner, manymatch_bytes text,
                                        manymatch_sink sink, void* context);
manymatch_status manymatch_scanner_find_unordered(manymatch_scanner* scanner, manymatch_bytes text,
                                                  manymatch_worker_sink sink, void* context);
/* Searches one text that is scattered over buffers, for the matches that start in [begin, end): 0
 * and UINT64_MAX for all of them. */
manymatch_status manymatch_scanner_find_within(manymatch_scanner* scanner,
                                               const manymatch_bytes* buffers, size_t buffer_count,
                                               uint64_t begin, uint64_t end, manymatch_sink sink,
                                               void* context);
manymatch_status manymatch_scanner_find_first(manymatch_scanner* scanner, manymatch_bytes text,
                                              manymatch_match* first, bool* found);
manymatch_status manymatch_scanner_count(manymatch_scanner* scanner, manymatch_bytes text,
                                         uint64_t* count);
manymatch_status manymatch_scanner_contains(manymatch_scanner* scanner, manymatch_bytes text,
                                            bool* found);
manymatch_status manymatch_scanner_tally(manymatch_scanner* scanner, manymatch_bytes text,
                                         uint64_t* counts);
manymatch_status manymatch_scanner_replace(manymatch_scanner* scanner, manymatch_bytes text,
                                           const manymatch_bytes* replacements,
                                           size_t replacement_count, manymatch_buffer** replaced);

/* A batch in one of three forms; the members of the others are null. The packed forms are Arrow's,
 * and are faster: there are count + 1 offsets, and record i is data[offsets[i], offsets[i + 1]). */
typedef struct manymatch_records {
  size_t count;
  const manymatch_bytes* separate;
  const char* data;
  const int32_t* offsets32;
  const int64_t* offsets64;
} manymatch_records;

manymatch_status manymatch_scanner_find_batch(manymatch_scanner* scanner,
                                              const manymatch_records* records,
                                              manymatch_record_sink sink, void* context);
manymatch_status manymatch_scanner_count_batch(manymatch_scanner* scanner,
                                               const manymatch_records* records, uint64_t* counts);
manymatch_status manymatch_scanner_contains_batch(manymatch_scanner* scanner,
                                                  const manymatch_records* records, bool* found);
manymatch_status manymatch_scanner_tally_batch(manymatch_scanner* scanner,
                                               const manymatch_records* records, uint64_t* counts);
manymatch_status manymatch_scanner_replace_batch(manymatch_scanner* scanner,
                                                 const manymatch_records* records,
                                                 const manymatch_bytes* replacements,
                                                 size_t replacement_count,
                                                 manymatch_buffer** replaced, int64_t* offsets);

/* Chooses records by more than "it has a match". Any number of threads may use it at once. */
typedef struct manymatch_condition manymatch_condition;

typedef struct manymatch_condition_options {
  size_t struct_size;
  uint64_t min_matches;
  double min_cover;
  const char* where; /* NUL-terminated, or null. */
} manymatch_condition_options;

manymatch_status manymatch_condition_compile(const manymatch_index* index,
                                             const manymatch_condition_options* options,
                                             manymatch_condition** condition);
void manymatch_condition_free(manymatch_condition* condition);
/* Unit i is the records [units[i], units[i + 1]). If units is null, each record is a unit and
 * unit_count is ignored. holds has room for one entry a unit. */
manymatch_status manymatch_scanner_judge_batch(manymatch_scanner* scanner,
                                               const manymatch_condition* condition,
                                               const manymatch_records* records,
                                               const int64_t* units, size_t unit_count,
                                               bool* holds);

/* The matches of a text, searched for as they are read. The scanner and the text must outlive it.
 */
typedef struct manymatch_matches manymatch_matches;

manymatch_status manymatch_matches_open(manymatch_scanner* scanner, manymatch_bytes text,
                                        manymatch_matches** matches);
/* *count is 0 once there are no more. The batch is valid until the next call. */
manymatch_status manymatch_matches_next(manymatch_matches* matches, const manymatch_match** batch,
                                        size_t* count);
void manymatch_matches_free(manymatch_matches* matches);

/* Searches a text that arrives in pieces. One thread at a time may use a stream, and it may
 * outlive its index. */
typedef struct manymatch_stream manymatch_stream;

manymatch_status manymatch_stream_open(const manymatch_index* index,
                                       const manymatch_scan_options* options,
                                       manymatch_stream** stream);
manymatch_status manymatch_stream_feed(manymatch_stream* stream, manymatch_bytes piece,
                                       manymatch_sink sink, void* context);
/* Reports the remaining matches, and leaves the stream ready for a new text. */
manymatch_status manymatch_stream_finish(manymatch_stream* stream, manymatch_sink sink,
                                         void* context);
/* Every match that starts before this offset has been reported. */
uint64_t manymatch_stream_settled(const manymatch_stream* stream);
void manymatch_stream_free(manymatch_stream* stream);

/* One thread's working memory for the calls on packets and other short texts. It serves every
 * index. max_isa is a MANYMATCH_ISA_*. */
typedef struct manymatch_scratch manymatch_scratch;

manymatch_status manymatch_scratch_open(uint32_t max_isa, manymatch_scratch** scratch);
/* Grows now, instead of in the first call. If the index's searcher is "short texts",
 * manymatch_which() then never allocates, builds or locks. */
manymatch_status manymatch_scratch_reserve(manymatch_scratch* scratch,
                                           const manymatch_index* index);
size_t manymatch_scratch_bytes(const manymatch_scratch* scratch);
void manymatch_scratch_free(manymatch_scratch* scratch);

/* Each pattern that has a match in the text, once, in any order. The result lives in the scratch
 * until its next use. */
manymatch_status manymatch_which(const manymatch_index* index, manymatch_bytes text,
                                 manymatch_scratch* scratch, const uint32_t** patterns,
                                 size_t* count);
/* offsets has room for one number more than there are records, and the patterns of record i are
 * (*patterns)[offsets[i], offsets[i + 1]). */
manymatch_status manymatch_which_batch(const manymatch_index* index,
                                       const manymatch_records* records, manymatch_scratch* scratch,
                                       const uint32_t** patterns, int64_t* offsets);

/* How far one stream has come, for one index. The caller owns it. It starts as all zeros, and may
 * be moved like any struct. It holds memory while a long match may be open, so it is copied and
 * released with the calls below. */
typedef struct manymatch_flow {
  uint64_t offset; /* The number of bytes that it has been fed. The rest is the library's. */
  size_t tail_size;
  union {
    char bytes[16];
    char* memory;
  } tail;
} manymatch_flow;

/* Reports each match that ends in the piece, in any order, with offsets from the flow's start. If
 * the sink stops it, the flow goes on after the piece. After any other failure it is unchanged. */
manymatch_status manymatch_feed(const manymatch_index* index, manymatch_flow* flow,
                                manymatch_bytes piece, manymatch_scratch* scratch,
                                manymatch_sink sink, void* context);
/* `to` must be a flow already, such as all zeros. */
manymatch_status manymatch_flow_copy(const manymatch_flow* from, manymatch_flow* to);
/* Frees what it holds, and leaves it ready for a new stream. */
void manymatch_flow_reset(manymatch_flow* flow);

/* Text that is already in a GPU's memory. The scan waits for stream, which is a cudaStream_t. */
typedef struct manymatch_device_text {
  const void* data;
  size_t size;
  void* stream;
} manymatch_device_text;

manymatch_status manymatch_cuda_find(const manymatch_index* index, manymatch_device_text text,
                                     const manymatch_scan_options* options, manymatch_sink sink,
                                     void* context);
manymatch_status manymatch_cuda_count(const manymatch_index* index, manymatch_device_text text,
                                      const manymatch_scan_options* options, uint64_t* count);
manymatch_status manymatch_cuda_contains(const manymatch_index* index, manymatch_device_text text,
                                         const manymatch_scan_options* options, bool* found);
manymatch_status manymatch_cuda_tally(const manymatch_index* index, manymatch_device_text text,
                                      const manymatch_scan_options* options, uint64_t* counts);

/* Matches that stay in the memory of the GPU with this number. */
typedef struct manymatch_device_matches {
  const manymatch_match* data;
  size_t count;
  int device;
} manymatch_device_matches;

manymatch_status manymatch_cuda_find_all(const manymatch_index* index, manymatch_device_text text,
                                         const manymatch_scan_options* options,
                                         manymatch_device_matches** matches);
void manymatch_device_matches_free(manymatch_device_matches* matches);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
