#include "search/opening.hpp"

namespace manymatch::cli {
namespace {

// An archive can be made that holds itself.
constexpr unsigned most_nesting = 16;

Decoding decoding_of(const Run& run) {
  const bool wants_raw_text = run.patterns.wants_raw_text() || run.settings.syntax.verbatim;
  return {run.settings.decompress, run.settings.decompress && !wants_raw_text};
}

void give_notice_of(Packaging packaging, Run& run) {
  if (is_archive(packaging)) {
    run.notices.add("[archive was|archives were] not opened; use --archives");
  } else if (packaging == Packaging::parquet) {
    run.notices.add(
        "Parquet [file was|files were] searched as raw bytes; search the columns with "
        "manymatch.polars, manymatch.duckdb or manymatch.spark");
  } else if (packaging == Packaging::unsupported && run.settings.decompress) {
    run.notices.add(
        "rar, lzip, compress or legacy lz4 [file was|files were] searched as raw bytes; unpack "
        "into a pipe");
  } else if (packaging == Packaging::unmarked_utf16 && decoding_of(run).converts_text) {
    run.notices.add(
        "[file looks|files look] like UTF-16 without a byte-order mark; convert with iconv");
  }
}

std::unique_ptr<Search> open_pair(Run& run, const Origin& origin) {
  const std::string& path = run.settings.files.back();
  const Origin mates{path, path == "-" ? run.settings.input_label : path, origin.type,
                     origin.shows_name};
  // One program may write to two named pipes, and to neither before both are open.
  std::unique_ptr<File> first = run.open_file(origin);
  std::unique_ptr<File> second;
  try {
    second = run.open_file(mates);
  } catch (const Failure& failure) {
    throw Failure("its mates in " + failure.located_in(mates.name));
  }
  auto input = std::make_unique<Input>(std::move(first), origin.path, decoding_of(run));
  return open_record_search(
      run, origin, std::move(input),
      MateInput{mates, std::make_unique<Input>(std::move(second), path, decoding_of(run))});
}

}  // namespace

OpenedInput open_origin(Run& run, const Origin& origin, std::unique_ptr<ByteSource> member) {
  if (run.settings.paired && run.settings.files.size() == 2)
    return {.search = open_pair(run, origin)};
  auto input = std::make_unique<Input>(member ? std::move(member) : run.open_file(origin),
                                       origin.path, decoding_of(run));
  const bool opens_archives = run.settings.archives;
  const Packaging packaging =
      opens_archives ? await_packaging(*input, origin.path) : packaging_of(input->head());
  if (opens_archives && is_archive(packaging)) {
    if (origin.nesting == most_nesting) {
      throw Failure("archives are nested deeper than the limit of " + std::to_string(most_nesting));
    }
    return {.archive = std::make_unique<Archive>(std::move(input), packaging)};
  }
  if (origin.is_wanted_only_as_archive) return {};
  give_notice_of(packaging, run);
  return {.search = Search::open(run, origin, std::move(input))};
}

}  // namespace manymatch::cli
