#include "search/opening.hpp"

#include "bytes.hpp"
#include "utf8.hpp"

namespace manymatch::cli {
namespace {

// An archive can be made that holds itself.
constexpr unsigned most_nesting = 16;

void convert_text(Input& input, Run& run) {
  const Settings& settings = run.settings;
  const bool wants_bytes = run.patterns.wants_raw_text() || settings.format == Format::pcap;
  const bool follows_mark = settings.decompress && !settings.syntax.verbatim && !wants_bytes;
  const Conversion conversion = input.convert_text({follows_mark, settings.input_encoding});
  if (conversion == Conversion::binary_after_mark) {
    run.notices.add(
        "[file has|files have] a byte-order mark and binary contents, which were searched as "
        "bytes; --input-encoding decodes them");
  } else if (conversion == Conversion::none && !wants_bytes && !run.patterns.is_ascii() &&
             !opens_as_utf8(input.head())) {
    run.notices.add(
        "[input is|inputs are] not UTF-8, so an entry that is not ASCII may be missed; name the "
        "encoding with --input-encoding");
  }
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
        "rar, cab, rpm, lzip, compress or legacy lz4 [file was|files were] searched as raw bytes; "
        "unpack "
        "into a pipe");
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
  auto input = std::make_unique<Input>(std::move(first), origin.path, run.settings.decompress);
  auto mate_input = std::make_unique<Input>(std::move(second), path, run.settings.decompress);
  convert_text(*input, run);
  convert_text(*mate_input, run);
  return open_record_search(run, origin, std::move(input), MateInput{mates, std::move(mate_input)});
}

}  // namespace

OpenedInput open_origin(Run& run, const Origin& origin, std::unique_ptr<ByteSource> member) {
  if (run.settings.paired && run.settings.files.size() == 2)
    return {.search = open_pair(run, origin)};
  auto input = std::make_unique<Input>(member ? std::move(member) : run.open_file(origin),
                                       origin.path, run.settings.decompress);
  const bool opens_archives = run.settings.archives;
  Packaging packaging =
      opens_archives ? await_packaging(*input, origin.path) : packaging_of(input->head());
  // A capture's last packet may hold a zip, and a notice is not worth a look at every text's end.
  const bool may_have_stub =
      run.settings.format == Format::text && (opens_archives || holds(input->head(), '\0'));
  const uint64_t stub_size = may_have_stub ? zip_stub_size(*input) : 0;
  if (stub_size > 0) packaging = Packaging::zip;
  if (opens_archives && is_archive(packaging)) {
    if (origin.nesting == most_nesting) {
      throw Failure("archives are nested deeper than the limit of " + std::to_string(most_nesting));
    }
    return {.archive =
                std::make_unique<Archive>(std::move(input), packaging, stub_size, run.notices)};
  }
  if (origin.is_wanted_only_as_archive) return {};
  packaging == Packaging::none ? convert_text(*input, run) : give_notice_of(packaging, run);
  return {.search = Search::open(run, origin, std::move(input))};
}

}  // namespace manymatch::cli
