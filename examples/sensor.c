/* A sensor's loop. It asks which rules each packet holds, and then follows each connection, to
 * find what spans packets too. */
#include <inttypes.h>
#include <manymatch/manymatch.h>
#include <stdio.h>
#include <stdlib.h>

#define BYTES(literal) \
  { literal, sizeof(literal) - 1 }

enum { rule_count = 3, packet_count = 4, connection_count = 2 };

static const manymatch_bytes rules[rule_count] = {BYTES("POST "), BYTES("cmd.exe"),
                                                  BYTES("/etc/passwd")};
static const uint8_t cases[rule_count] = {[1] = MANYMATCH_CASE_IGNORE_ASCII};
static const manymatch_placement placements[rule_count] = {[0] = {.max_end = 5}};

static const struct {
  int connection;
  manymatch_bytes payload;
} packets[packet_count] = {{0, BYTES("GET /../etc/pa")},
                           {1, BYTES("POST /run HTTP/1.1\r\n\r\n")},
                           {0, BYTES("sswd HTTP/1.1\r\n\r\n")},
                           {1, BYTES("x=POST &c=CMD.EXE")}};

static void check(manymatch_status status) {
  if (status == MANYMATCH_OK) return;
  fprintf(stderr, "%s\n", manymatch_last_error());
  exit(1);
}

static bool alert(const manymatch_match* matches, size_t count, void* connection) {
  for (const manymatch_match* match = matches; match < matches + count; ++match) {
    printf("connection %d: rule %" PRIu32 " at byte %" PRIu64 "\n", *(int*)connection,
           match->pattern, match->start);
  }
  return true;
}

int main(void) {
  const manymatch_compile_options options = {.struct_size = sizeof options,
                                             .letter_cases = cases,
                                             .placements = placements,
                                             .short_texts = true};
  manymatch_index* index = NULL;     /* All threads may share it. */
  manymatch_scratch* scratch = NULL; /* One for each thread. */
  check(manymatch_compile(rules, NULL, rule_count, &options, &index));
  check(manymatch_scratch_open(MANYMATCH_ISA_BEST, &scratch));
  check(manymatch_scratch_reserve(scratch, index));

  for (int packet = 0; packet < packet_count; ++packet) {
    const uint32_t* found = NULL;
    size_t count = 0;
    check(manymatch_which(index, packets[packet].payload, scratch, &found, &count));
    for (size_t at = 0; at < count; ++at)
      printf("packet %d: rule %" PRIu32 "\n", packet, found[at]);
  }

  manymatch_flow flows[connection_count] = {{0}};
  for (int packet = 0; packet < packet_count; ++packet) {
    int connection = packets[packet].connection;
    check(manymatch_feed(index, &flows[connection], packets[packet].payload, scratch, alert,
                         &connection));
  }

  for (int connection = 0; connection < connection_count; ++connection) {
    manymatch_flow_reset(&flows[connection]);
  }
  manymatch_scratch_free(scratch);
  manymatch_index_free(index);
  return 0;
}
