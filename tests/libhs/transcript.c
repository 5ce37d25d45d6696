/* Prints all that a program can see of its libhs. It is built against Hyperscan's own headers, and
 * must print the same with either library.
 *
 * Usage: transcript random|escapes|suricata|faults|allocators */
#include <hs.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOW(value) printf("%s = %d\n", #value, (int)(value))
#define REQUIRE(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

enum { most_patterns = 150, longest = 1100, longest_text = 5000, most_events = 1 << 20 };

static unsigned below(unsigned limit) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (state >> 33) % limit;
}

/* Matches with one end may come in any order, so they are sorted before they are printed. */
typedef struct {
  unsigned long long to, id, from;
} Event;

static Event events[most_events];
static size_t event_count;
/* Hyperscan holds back matches with starts, to merge those of one id, and lets others pass them. */
static bool may_hold_back;
static bool is_ours;

static int record(unsigned id, unsigned long long from, unsigned long long to, unsigned flags,
                  void* stop_after) {
  REQUIRE(flags == 0 && event_count < most_events);
  REQUIRE((may_hold_back && !is_ours) || event_count == 0 || events[event_count - 1].to <= to);
  events[event_count++] = (Event){to, id, from};
  return stop_after != NULL && event_count >= *(size_t*)stop_after;
}

static int compare_events(const void* left, const void* right) {
  return memcmp(left, right, sizeof(Event));
}

static void print_scan(const hs_database_t* database, hs_scratch_t* scratch, const char* text,
                       unsigned size) {
  event_count = 0;
  printf("scan %d:", hs_scan(database, text, size, 0, scratch, record, NULL));
  qsort(events, event_count, sizeof(Event), compare_events);
  for (const Event* event = events; event < events + event_count; ++event) {
    printf(" %llu@%llu-%llu", event->id, event->from, event->to);
  }
  size_t stop_after = 1 + below(4);
  event_count = 0;
  const hs_error_t status = hs_scan(database, text, size, 0, scratch, record, &stop_after);
  printf("\nstopped %d after %zu at %llu\n", status, event_count,
         event_count > 0 && !may_hold_back ? events[event_count - 1].to : 0);
}

typedef struct {
  unsigned count;
  const char* alphabet;
  unsigned alphabet_size;
  char bytes[most_patterns][longest];
  char escaped[most_patterns][4 * longest + 1];
  const char* literals[most_patterns];
  const char* expressions[most_patterns];
  size_t lengths[most_patterns];
  unsigned flags[most_patterns];
  unsigned ids[most_patterns];
  hs_expr_ext_t limits[most_patterns];
  const hs_expr_ext_t* limits_if_any[most_patterns];
} Set;

static Set set;

static char any_letter(void) { return set.alphabet[below(set.alphabet_size)]; }

/* Each pattern is single-match and has its own id, as in Suricata. */
static void draw_set(bool has_long_literal) {
  set.count = 1 + below(below(12) == 0 ? most_patterns : 12);
  set.alphabet = "aAb\0.B\xE9\xC9@`\n";
  set.alphabet_size = 2 + below(10);
  for (unsigned index = 0; index < set.count; ++index) {
    const size_t length = has_long_literal && index == 0 ? longest : 1 + below(below(4) ? 6 : 40);
    for (size_t at = 0; at < length; ++at) {
      set.bytes[index][at] = any_letter();
      snprintf(&set.escaped[index][4 * at], 5, "\\x%02x", (unsigned char)set.bytes[index][at]);
    }
    set.literals[index] = set.bytes[index];
    set.expressions[index] = set.escaped[index];
    set.lengths[index] = length;
    set.ids[index] = index;
    set.flags[index] = HS_FLAG_SINGLEMATCH | (below(2) ? HS_FLAG_CASELESS : 0);
    const unsigned long long min_offset = below(2) ? length : below(100);
    const unsigned long long least_max = min_offset > length ? min_offset : length;
    set.limits[index] = (hs_expr_ext_t){.flags = below(4),
                                        .min_offset = min_offset,
                                        .max_offset = least_max + (below(3) ? below(700) : 0)};
    set.limits_if_any[index] = below(3) == 0 ? &set.limits[index] : NULL;
  }
}

/* Shares ids, and makes none, some or all of them single-match. */
static void vary_reports(bool is_raw) {
  const unsigned distinct_ids = below(2) ? 1 + below(set.count) : 0;
  const unsigned single_share = below(3);
  const bool has_starts = below(2);
  may_hold_back = has_starts && distinct_ids > 0;
  for (unsigned index = 0; index < set.count; ++index) {
    const unsigned number = distinct_ids > 0 ? below(distinct_ids) : index;
    set.ids[index] = number * 1000003;
    if (number % 2 >= single_share) {
      set.flags[index] &= ~HS_FLAG_SINGLEMATCH;
      if (has_starts && number % 3 != 2) set.flags[index] |= HS_FLAG_SOM_LEFTMOST;
    }
    if (!is_raw) set.flags[index] |= below(4) * HS_FLAG_DOTALL;
  }
}

/* The text has an allocation of its own size, for the sanitizers. */
static void print_scans(const hs_database_t* database, hs_scratch_t* scratch) {
  for (int round = 0; round < 5; ++round) {
    const unsigned size = below(round == 0 ? longest_text : 200);
    char* const text = malloc(size > 0 ? size : 1);
    for (unsigned at = 0; at < size; ++at) text[at] = any_letter();
    for (int planted = 0; planted < 6; ++planted) {
      const unsigned index = planted == 5 ? 0 : below(set.count);
      if (set.lengths[index] > size) continue;
      const size_t start = below(4) ? below(size - set.lengths[index] + 1) : 0;
      memcpy(text + start, set.bytes[index], set.lengths[index]);
    }
    print_scan(database, scratch, text, size);
    free(text);
  }
}

static void random_sets(void) {
  hs_scratch_t* scratch = NULL;
  for (int round = 0; round < 200; ++round) {
    const unsigned call = below(8);
    draw_set(round % 20 == 0);
    vary_reports(call < 2);
    hs_database_t* database = NULL;
    hs_compile_error_t* error = NULL;
    const unsigned mode = HS_MODE_BLOCK;
    printf("set %d, call %u\n", round, call);
    const hs_error_t status =
        call == 0   ? hs_compile_lit(set.bytes[0], set.flags[0], set.lengths[0], mode, NULL,
                                     &database, &error)
        : call == 1 ? hs_compile_lit_multi(set.literals, set.flags, set.ids, set.lengths, set.count,
                                           mode, NULL, &database, &error)
        : call == 2 ? hs_compile(set.escaped[0], set.flags[0], mode, NULL, &database, &error)
        : call == 3 ? hs_compile_multi(set.expressions, below(4) ? set.flags : NULL, set.ids,
                                       set.count, mode, NULL, &database, &error)
                    : hs_compile_ext_multi(set.expressions, set.flags, set.ids, set.limits_if_any,
                                           set.count, mode, NULL, &database, &error);
    if (status != HS_SUCCESS) fprintf(stderr, "%s\n", error->message);
    REQUIRE(status == HS_SUCCESS && hs_alloc_scratch(database, &scratch) == HS_SUCCESS);
    print_scans(database, scratch);
    hs_free_database(database);
  }
  hs_free_scratch(scratch);
}

static void print_compiled(const char* expression, unsigned flags, const hs_expr_ext_t* limits,
                           unsigned mode) {
  static const char text[] = "\0\4g\0gA\0008\1\t\0018\xFF\x1B\a\f\r\na.a]a}a{1a{,2}_yi-\xE9q a#\\";
  const char* const expressions[] = {"a", expression};
  const unsigned all_flags[] = {0, flags};
  const unsigned ids[] = {1, flags == HS_FLAG_SINGLEMATCH ? 1 : 2};
  const hs_expr_ext_t* const all_limits[] = {NULL, limits};
  hs_database_t* database = NULL;
  hs_compile_error_t* error = NULL;
  hs_scratch_t* scratch = NULL;
  printf("%s\n", expression);
  if (hs_compile_ext_multi(expressions, all_flags, ids, all_limits, 2, mode, NULL, &database,
                           &error) == HS_COMPILER_ERROR) {
    REQUIRE(database == NULL && strlen(error->message) > 0);
    SHOW(error->expression);
    SHOW(hs_free_compile_error(error));
    return;
  }
  REQUIRE(hs_alloc_scratch(database, &scratch) == HS_SUCCESS);
  print_scan(database, scratch, text, sizeof text - 1);
  hs_free_scratch(scratch);
  hs_free_database(database);
}

static void escapes(void) {
  char list[] =
      "\\x \\x4 \\xg \\x{41} \\x{141} \\x{ \\x{} \\101 \\0 \\08 \\0008 \\1 \\11 \\18 \\400 \\377 "
      "\\o{101} \\o \\cA \\ca \\c1 \\c \\e\\a\\f\\r\\n \\t \\Qa.\\E \\Qa. a\\E a] a} a{ a{1 a{,2} "
      "{1} \\_\\y\\i\\- \\Q\\E \xE9 \\\xE9 a\\ a#\\\\ a\\. \\l \\U";
  for (char* word = strtok(list, " "); word != NULL; word = strtok(NULL, " ")) {
    print_compiled(word, HS_FLAG_SOM_LEFTMOST, NULL, HS_MODE_BLOCK);
  }
  hs_expr_info_t* info = NULL;
  hs_compile_error_t* error = NULL;
  REQUIRE(hs_expression_info("a\\x00b", 0, &info, &error) == HS_SUCCESS);
  printf("%u %u %d %d %d\n", info->min_width, info->max_width, info->unordered_matches,
         info->matches_at_eod, info->matches_only_at_eod);
  free(info);
}

static hs_database_t* compile_one(const char* expression, unsigned flags) {
  hs_database_t* database = NULL;
  hs_compile_error_t* error = NULL;
  REQUIRE(hs_compile(expression, flags, HS_MODE_BLOCK, NULL, &database, &error) == HS_SUCCESS);
  return database;
}

/* Takes a database through its bytes, as a cache on disk does. */
static hs_database_t* reload(hs_database_t* database) {
  char* bytes = NULL;
  char* info = NULL;
  size_t length = 0;
  size_t size = 0;
  size_t promised_size = 0;
  REQUIRE(hs_serialize_database(database, &bytes, &length) == HS_SUCCESS);
  REQUIRE(hs_free_database(database) == HS_SUCCESS);
  REQUIRE(hs_serialized_database_info(bytes, length, &info) == HS_SUCCESS);
  REQUIRE(strncmp(info, "Version: 5.", 11) == 0 && strstr(info, "Mode: BLOCK") != NULL);
  REQUIRE(hs_serialized_database_size(bytes, length, &promised_size) == HS_SUCCESS);
  REQUIRE(hs_deserialize_database(bytes, length, &database) == HS_SUCCESS);
  REQUIRE(hs_database_size(database, &size) == HS_SUCCESS && size == promised_size);
  free(info);
  free(bytes);
  return database;
}

/* Suricata grows one scratch over all its databases, and each thread clones it. It has a set for
 * each group of rules, and a database for each single content, whose first match ends the scan. */
static void suricata(void) {
  hs_scratch_t* prototype = NULL;
  hs_database_t* earlier = compile_one("a", 0);
  SHOW(hs_valid_platform());
  SHOW(strncmp(hs_version(), "5.", 2));
  REQUIRE(hs_alloc_scratch(earlier, &prototype) == HS_SUCCESS);
  for (int round = 0; round < 60; ++round) {
    draw_set(round % 20 == 0);
    hs_database_t* group = NULL;
    hs_compile_error_t* error = NULL;
    REQUIRE(hs_compile_ext_multi(set.expressions, set.flags, set.ids, set.limits_if_any, set.count,
                                 HS_MODE_BLOCK, NULL, &group, &error) == HS_SUCCESS);
    if (round % 2 == 0) group = reload(group);
    hs_database_t* const content = compile_one(set.escaped[0], set.flags[0] & HS_FLAG_CASELESS);
    hs_scratch_t* scratch = NULL;
    size_t size = 0;
    REQUIRE(hs_alloc_scratch(group, &prototype) == HS_SUCCESS);
    REQUIRE(hs_alloc_scratch(content, &prototype) == HS_SUCCESS);
    REQUIRE(hs_clone_scratch(prototype, &scratch) == HS_SUCCESS);
    REQUIRE(hs_scratch_size(scratch, &size) == HS_SUCCESS && size > 0);
    print_scans(group, scratch);
    print_scans(content, scratch);
    print_scans(earlier, scratch);
    hs_free_scratch(scratch);
    hs_free_database(content);
    hs_free_database(earlier);
    earlier = group;
  }
  hs_free_database(earlier);
  hs_free_scratch(prototype);
}

typedef struct {
  hs_database_t* database;
  hs_scratch_t* scratch;
} Handles;

static int reenter(unsigned id, unsigned long long from, unsigned long long to, unsigned flags,
                   void* context) {
  Handles* const outer = context;
  hs_scratch_t* inner = NULL;
  printf("within %u %llu %llu %u\n", id, from, to, flags);
  SHOW(hs_scan(outer->database, "ab", 2, 0, outer->scratch, record, NULL));
  SHOW(hs_alloc_scratch(outer->database, &outer->scratch));
  SHOW(hs_free_scratch(outer->scratch));
  SHOW(hs_alloc_scratch(outer->database, &inner));
  print_scan(outer->database, inner, "xxab", 4);
  SHOW(hs_free_scratch(inner));
  return 0;
}

static void compile_faults(void) {
  const unsigned block = HS_MODE_BLOCK;
  print_compiled("", 0, NULL, block);
  print_compiled("b", HS_FLAG_SINGLEMATCH, NULL, block);
  print_compiled("b", HS_FLAG_SINGLEMATCH | HS_FLAG_SOM_LEFTMOST, NULL, block);
  print_compiled("b", 1 << 20, NULL, block);
  print_compiled("b", 0, NULL, 0);
  print_compiled("b", 0, NULL, block | HS_MODE_STREAM);
  print_compiled("b", 0, NULL, block | HS_MODE_SOM_HORIZON_LARGE);
  print_compiled("abc", 0, &(hs_expr_ext_t){.flags = 2, .max_offset = 2}, block);
  print_compiled("abc", 0, &(hs_expr_ext_t){.flags = 3, .min_offset = 5, .max_offset = 4}, block);
  print_compiled("abc", 0, &(hs_expr_ext_t){.flags = 64}, block);

  hs_database_t* database = NULL;
  hs_compile_error_t* errors[3];
  SHOW(hs_compile("a", 0, block, NULL, &database, NULL));
  SHOW(hs_compile("a", 0, block, NULL, NULL, &errors[0]));
  SHOW(hs_compile(NULL, 0, block, NULL, &database, &errors[1]));
  SHOW(hs_compile_multi(set.expressions, NULL, NULL, 0, block, NULL, &database, &errors[2]));
  for (int index = 0; index < 3; ++index) {
    SHOW(errors[index]->expression);
    hs_free_compile_error(errors[index]);
  }
}

static void serialized_faults(const hs_database_t* database, hs_scratch_t* scratch) {
  char* bytes = NULL;
  size_t length = 0;
  size_t size = 0;
  hs_database_t* loaded = NULL;
  SHOW(hs_serialize_database(database, &bytes, &length));
  SHOW(hs_serialized_database_size(bytes, length, &size));
  char* const memory = malloc(size + 8);
  SHOW(hs_deserialize_database_at(bytes, length, (hs_database_t*)(memory + 1)));
  SHOW(hs_deserialize_database_at(bytes, length, (hs_database_t*)memory));
  print_scan((hs_database_t*)memory, scratch, "abab", 4);
  memset(memory, 0, size);
  SHOW(hs_scan((hs_database_t*)memory, "ab", 2, 0, scratch, record, NULL));
  SHOW(hs_deserialize_database(NULL, length, &loaded));
  SHOW(hs_deserialize_database(bytes, length - 1, &loaded));
  SHOW(hs_deserialize_database(bytes, 3, &loaded));
  bytes[length / 2] ^= 1;
  SHOW(hs_deserialize_database(bytes, length, &loaded));
  free(memory);
  free(bytes);
}

static void faults(void) {
  compile_faults();
  for (unsigned flags = 0; flags <= HS_FLAG_SINGLEMATCH; flags += HS_FLAG_SINGLEMATCH) {
    Handles handles = {compile_one("ab", flags), NULL};
    hs_database_t* const database = handles.database;
    SHOW(hs_alloc_scratch(database, &handles.scratch));
    hs_scratch_t* const scratch = handles.scratch;
    hs_stream_t* stream = NULL;
    size_t size = 0;
    SHOW(hs_scan(database, "ab ab", 5, 0, scratch, reenter, &handles));
    SHOW(hs_scan(database, "ab", 2, 0, scratch, NULL, NULL));
    SHOW(hs_scan(NULL, "ab", 2, 0, scratch, record, NULL));
    SHOW(hs_scan(database, NULL, 0, 0, scratch, record, NULL));
    SHOW(hs_scan(database, "ab", 2, 0, NULL, record, NULL));
    SHOW(hs_open_stream(database, 0, &stream));
    SHOW(hs_stream_size(database, &size));
    SHOW(hs_scan_stream(NULL, "ab", 2, 0, scratch, record, NULL));
    SHOW(hs_alloc_scratch(database, NULL));
    SHOW(hs_clone_scratch(NULL, &handles.scratch));
    SHOW(hs_scratch_size(NULL, &size));
    SHOW(hs_database_size(NULL, &size));
    serialized_faults(database, scratch);
    SHOW(hs_free_scratch(scratch));
    SHOW(hs_free_database(database));
  }
  SHOW(hs_free_scratch(NULL));
  SHOW(hs_free_database(NULL));
  SHOW(hs_free_compile_error(NULL));
}

/* Its memory cannot be mixed up with malloc's unnoticed. */
static int live_blocks;
static size_t shift = 16;

static void* allocate_shifted(size_t size) {
  ++live_blocks;
  return (char*)malloc(size + shift) + shift;
}

static void free_shifted(void* memory) {
  if (memory == NULL) return;
  --live_blocks;
  free((char*)memory - shift);
}

static void* allocate_nothing(size_t size) {
  (void)size;
  return NULL;
}

static void allocators(void) {
  hs_scratch_t* scratch = NULL;
  hs_database_t* other = NULL;
  hs_compile_error_t* error = NULL;
  char* info = NULL;
  SHOW(hs_set_allocator(allocate_shifted, free_shifted));
  hs_database_t* const database = compile_one("ab", 0);
  SHOW(live_blocks);
  SHOW(hs_alloc_scratch(database, &scratch));
  SHOW(hs_database_info(database, &info));
  SHOW(live_blocks);
  free_shifted(info);
  print_scan(database, scratch, "abab", 4);
  print_compiled("", 0, NULL, HS_MODE_BLOCK);
  SHOW(hs_free_scratch(scratch));
  SHOW(live_blocks);

  scratch = NULL;
  shift = 1;
  SHOW(hs_alloc_scratch(database, &scratch));
  shift = 16;
  SHOW(hs_set_scratch_allocator(allocate_nothing, free_shifted));
  SHOW(hs_alloc_scratch(database, &scratch));
  SHOW(hs_set_misc_allocator(allocate_nothing, free_shifted));
  SHOW(hs_database_info(database, &info));
  SHOW(hs_set_database_allocator(allocate_nothing, free_shifted));
  SHOW(hs_compile("ab", 0, HS_MODE_BLOCK, NULL, &other, &error));
  SHOW(hs_free_compile_error(error));
  SHOW(hs_free_database(database));
  SHOW(hs_set_allocator(NULL, NULL));
  print_compiled("b", 0, NULL, HS_MODE_BLOCK);
  SHOW(live_blocks);
}

int main(int argc, char** argv) {
  const struct {
    const char* name;
    void (*run)(void);
  } parts[] = {{"random", random_sets},
               {"escapes", escapes},
               {"suricata", suricata},
               {"faults", faults},
               {"allocators", allocators}};
  fprintf(stderr, "%s\n", hs_version());
  is_ours = strstr(hs_version(), "manymatch") != NULL;
  for (size_t part = 0; argc == 2 && part < sizeof parts / sizeof *parts; ++part) {
    if (strcmp(argv[1], parts[part].name) != 0) continue;
    parts[part].run();
    return 0;
  }
  return 2;
}
