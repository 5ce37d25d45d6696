#include "input/walker.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

#include "bytes.hpp"
#include "failure.hpp"
#include "input/file.hpp"

namespace manymatch::readers {
namespace {

// A glob may match the whole path, or any part of it that follows a slash.
bool glob_matches(const std::string& glob, const std::string& path, int flags = 0) {
  return fnmatch(glob.c_str(), path.c_str(), flags) == 0 ||
         (holds(path, '/') && fnmatch(("*/" + glob).c_str(), path.c_str(), flags) == 0);
}

// The last rule that matches decides whether a name is included.
std::optional<bool> ruling_on(const std::vector<NameRule>& rules, const std::string& name) {
  for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule) {
    if (glob_matches(rule->glob, name)) return rule->includes;
  }
  return std::nullopt;
}

// If no rule matches, a name is excluded if the first rule includes.
bool is_excluded(const std::vector<NameRule>& rules, const std::string& name) {
  return !ruling_on(rules, name).value_or(rules.empty() || !rules.front().includes);
}

}  // namespace

std::optional<Origin> origin_of_member(const InputOptions& options, const Origin& archive,
                                       const std::string& name) {
  if (name.empty()) {  // What precedes a zip is the file's own text.
    Origin stub = archive;
    stub.path.clear();
    return stub;
  }
  if (const size_t slash = name.rfind('/'); slash != npos) {
    for (const NameRule& exclusion : options.directory_rules) {
      if (glob_matches(exclusion.glob, name.substr(0, slash), FNM_LEADING_DIR)) return std::nullopt;
    }
  }
  const std::optional<bool> is_included = ruling_on(options.file_rules, name);
  if (is_included == false) return std::nullopt;
  return Origin{
      .path = name,
      .name = archive.name + '{' + name + '}',
      .type = archive.type,
      .shows_name = archive.shows_name,
      .is_wanted_only_as_archive = archive.is_wanted_only_as_archive && !is_included.has_value(),
      .nesting = archive.nesting + 1,
      .member_names_size = archive.member_names_size + name.size() + 2};
}

Walker::Walker(const InputOptions& options)
    : options_(options),
      shows_names_(options.with_filename.value_or(options.files.size() > 1 || options.archives)) {}

std::optional<Origin> Walker::next() {
  std::optional<Origin> found;
  while (!found) {
    if (!stack_.empty()) {
      Directory& directory = stack_.back();
      if (directory.visited == directory.entries.size()) {
        stack_.pop_back();
        continue;
      }
      const Entry entry = std::move(directory.entries[directory.visited++]);
      found = visit_entry(directory.prefix + entry.name, entry);
    } else if (operands_visited_ <
               std::min(options_.paired ? 1 : SIZE_MAX, options_.files.size())) {
      found = visit_operand(options_.files[operands_visited_++]);
    } else if (operands_visited_++ == 0) {
      found = options_.directories == Directories::recurse ? enter(".", "") : visit_operand("-");
    } else {
      break;
    }
  }
  return found;
}

std::optional<Origin> Walker::visit_operand(const std::string& path) {
  if (path == "-") return Origin{path, options_.input_label, Origin::Type::live, shows_names_};
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return unreadable(path);
  if (S_ISDIR(status.st_mode)) {
    if (options_.directories == Directories::skip) return std::nullopt;
    if (is_excluded(options_.directory_rules, path)) return std::nullopt;
    if (options_.directories == Directories::read) return origin(path, Origin::Type::directory);
    return enter(path, std::string(without_trailing(path, "/")) + '/');
  }
  if (S_ISREG(status.st_mode)) return file_origin(path, path);
  if (is_excluded(options_.file_rules, path)) return std::nullopt;
  if (options_.devices == Devices::skip) return std::nullopt;
  return origin(path, Origin::Type::live);
}

std::optional<Origin> Walker::visit_entry(const std::string& path, const Entry& entry) {
  mode_t type = entry.type;
  if (type == 0 || (S_ISLNK(type) && options_.follow_links)) {
    struct stat status {};
    if (stat_path(path, status, options_.follow_links ? 0 : AT_SYMLINK_NOFOLLOW) != 0) {
      if (is_excluded(options_.file_rules, entry.name)) return std::nullopt;
      return unreadable(path);
    }
    type = status.st_mode;
  }
  if (S_ISREG(type)) return file_origin(path, entry.name);
  const auto& rules = S_ISDIR(type) ? options_.directory_rules : options_.file_rules;
  if (S_ISLNK(type) || is_excluded(rules, entry.name)) return std::nullopt;
  if (S_ISDIR(type)) return enter(path, path + '/');

  const Devices devices =
      options_.devices.value_or(options_.follow_links ? Devices::read : Devices::skip);
  if (devices == Devices::skip) return std::nullopt;
  return origin(path, Origin::Type::live);
}

// Returns an origin only to report a problem.
std::optional<Origin> Walker::enter(const std::string& path, const std::string& prefix) {
  const int descriptor = open_path(path, O_RDONLY | O_DIRECTORY);
  if (descriptor < 0) return unreadable(path);
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(fdopendir(descriptor), closedir);
  struct stat status {};
  if (!listing || fstat(descriptor, &status) != 0) return unreadable(path);
  const bool is_ancestor = std::ranges::any_of(stack_, [&](const Directory& ancestor) {
    return ancestor.device == status.st_dev && ancestor.inode == status.st_ino;
  });
  if (is_ancestor) return origin(path, Origin::Type::loop);

  shows_names_ = options_.with_filename.value_or(true);
  stack_.push_back({prefix, status.st_dev, status.st_ino, {}});
  for (errno = 0; const dirent* entry = readdir(listing.get()); errno = 0) {
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    stack_.back().entries.push_back(
        {std::string(name), static_cast<mode_t>(DTTOIF(entry->d_type))});
  }
  if (errno != 0) return unreadable(path);
  return std::nullopt;
}

Origin Walker::origin(const std::string& path, Origin::Type type) const {
  return {path == "-" ? "./-" : path, path, type, shows_names_};
}

std::optional<Origin> Walker::file_origin(const std::string& path, const std::string& name) const {
  Origin file = origin(path, Origin::Type::file);
  if (!is_excluded(options_.file_rules, name)) return file;
  if (!options_.archives || ruling_on(options_.file_rules, name).has_value()) return std::nullopt;
  file.is_wanted_only_as_archive = true;
  return file;
}

Origin Walker::unreadable(const std::string& path) const {
  std::string problem = errno_text();
  return {path, path, Origin::Type::unreadable, shows_names_, std::move(problem)};
}

}  // namespace manymatch::readers
