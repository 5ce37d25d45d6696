// Turns paths into inputs, walking directories in grep's order.
#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>
#include <vector>

#include "input/input_options.hpp"

namespace manymatch::readers {

struct Origin {
  enum class Type {
    file,
    live,        // Standard input, a pipe or a device: reading may wait, and consumes it.
    directory,   // One that is not to be walked.
    unreadable,  // `problem` says why.
    loop,        // A link to a directory that is being walked.
  };

  std::string path;  // "-" is standard input.
  std::string name;
  Type type = Type::file;
  bool shows_name = false;
  std::string problem{};
  // No --include names it, but one may name a member of it.
  bool is_wanted_only_as_archive = false;
  unsigned nesting = 0;          // How many archives it lies in.
  size_t member_names_size = 0;  // How much of the name comes from archives.

  bool is_only_a_message() const { return type == Type::directory || type == Type::loop; }
};

// Nothing if the member is excluded.
std::optional<Origin> origin_of_member(const InputOptions& options, const Origin& archive,
                                       const std::string& name);

class Walker {
 public:
  explicit Walker(const InputOptions& options);

  std::optional<Origin> next();
  // Once next() has been called.
  bool may_have_more() const {
    return !stack_.empty() || operands_visited_ < options_.files.size();
  }

 private:
  struct Entry {
    std::string name;
    mode_t type;  // The S_IFMT bits, or 0 if only stat can tell.
  };

  struct Directory {
    std::string prefix;
    dev_t device;
    ino_t inode;
    std::vector<Entry> entries;
    size_t visited = 0;
  };

  std::optional<Origin> visit_operand(const std::string& path);
  std::optional<Origin> visit_entry(const std::string& path, const Entry& entry);
  std::optional<Origin> enter(const std::string& path, const std::string& prefix);
  Origin origin(const std::string& path, Origin::Type type) const;
  std::optional<Origin> file_origin(const std::string& path, const std::string& name) const;
  Origin unreadable(const std::string& path) const;

  const InputOptions& options_;
  size_t operands_visited_ = 0;
  bool shows_names_;
  std::vector<Directory> stack_;
};

}  // namespace manymatch::readers
