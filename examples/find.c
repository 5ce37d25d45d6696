#include <inttypes.h>
#include <manymatch/manymatch.h>
#include <stdio.h>

static bool print_matches(const manymatch_match* matches, size_t count, void* out) {
  for (const manymatch_match* match = matches; match < matches + count; ++match) {
    fprintf(out, "%" PRIu64 " %" PRIu64 " %" PRIu32 "\n", match->start, match->end, match->pattern);
  }
  return true;
}

int main(void) {
  const manymatch_bytes patterns[] = {{"he", 2}, {"she", 3}, {"hers", 4}};
  const manymatch_bytes text = {"ushers", 6};
  manymatch_index* index = NULL;
  manymatch_status status = manymatch_compile(patterns, NULL, 3, NULL, &index);
  if (status == MANYMATCH_OK) status = manymatch_find(index, text, NULL, print_matches, stdout);
  if (status != MANYMATCH_OK) fprintf(stderr, "%s\n", manymatch_last_error());
  manymatch_index_free(index);
  return status != MANYMATCH_OK;
}
