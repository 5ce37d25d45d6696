// Which files are read, and how they are unpacked.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace manymatch::readers {

enum class Directories { read, recurse, skip };
enum class Devices { read, skip };

struct NameRule {
  std::string glob;
  bool includes;
};

struct InputOptions {
  std::vector<std::string> files;  // "-" is standard input.
  bool paired = false;             // A second file holds the first one's mates.
  Directories directories = Directories::read;
  std::optional<Devices> devices;
  bool follow_links = false;
  std::vector<NameRule> file_rules;
  std::vector<NameRule> directory_rules;
  std::optional<bool> with_filename;
  std::string input_label = "(standard input)";

  bool decompress = true;
  bool archives = false;
  std::optional<std::string> input_encoding;
};

}  // namespace manymatch::readers
