#include "pipeline/opener.hpp"

#include <string>
#include <utility>

#include "bytes.hpp"
#include "failure.hpp"
#include "utf8.hpp"

namespace manymatch::readers {
namespace {

// An archive can be made that holds itself.
constexpr unsigned most_nesting = 16;

}  // namespace

Contents Opener::open(const Origin& origin, std::unique_ptr<ByteSource> stored) const {
  auto input = std::make_unique<Input>(std::move(stored), origin.path, options.decompress);
  Packaging packaging =
      options.archives ? await_packaging(*input, origin.path) : packaging_of(input->head());
  // A capture's last packet may hold a zip, and a notice is not worth a look at every text's end.
  const bool may_have_stub =
      format == Format::text && (options.archives || holds(input->head(), '\0'));
  const uint64_t stub_size = may_have_stub ? zip_stub_size(*input) : 0;
  if (stub_size > 0) packaging = Packaging::zip;
  if (options.archives && is_archive(packaging)) {
    if (origin.nesting == most_nesting) {
      throw Failure("archives are nested deeper than the limit of " + std::to_string(most_nesting));
    }
    return {.archive = std::make_unique<Archive>(std::move(input), packaging, stub_size, notices)};
  }
  if (origin.is_wanted_only_as_archive) return {};
  packaging == Packaging::none ? convert_text(*input) : give_notice_of(packaging);
  return {.input = std::move(input)};
}

std::unique_ptr<Input> Opener::open_text(const Origin& origin,
                                         std::unique_ptr<ByteSource> stored) const {
  auto input = std::make_unique<Input>(std::move(stored), origin.path, options.decompress);
  convert_text(*input);
  return input;
}

void Opener::convert_text(Input& input) const {
  const bool wants_bytes = seeks_bytes || format == Format::pcap;
  const bool follows_mark = options.decompress && !verbatim && !wants_bytes;
  const Conversion conversion = input.convert_text({follows_mark, options.input_encoding});
  if (conversion == Conversion::binary_after_mark) {
    notices.add(
        "[file has|files have] a byte-order mark and binary contents, which were searched as "
        "bytes; --input-encoding decodes them");
  } else if (conversion == Conversion::none && !wants_bytes && !seeks_only_ascii &&
             !opens_as_utf8(input.head())) {
    notices.add(
        "[input is|inputs are] not UTF-8, so an entry that is not ASCII may be missed; name the "
        "encoding with --input-encoding");
  }
}

void Opener::give_notice_of(Packaging packaging) const {
  if (is_archive(packaging)) {
    notices.add("[archive was|archives were] not opened; use --archives");
  } else if (packaging == Packaging::parquet) {
    notices.add(
        "Parquet [file was|files were] searched as raw bytes; search the columns with "
        "manymatch.polars, manymatch.duckdb or manymatch.spark");
  } else if (packaging == Packaging::unsupported && options.decompress) {
    notices.add(
        "rar, cab, rpm, lzip, compress or legacy lz4 [file was|files were] searched as raw bytes; "
        "unpack into a pipe");
  }
}

}  // namespace manymatch::readers
