// The layout of one selected line or line of context: as grep prints it, or as JSON.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "output/output.hpp"
#include "output/rows.hpp"

namespace manymatch::cli {

// A line's matches, with offsets that count from the start of the input.
struct LineMatches {
  using Sink = std::function<void(const Match&)>;
  using Finder = std::function<void(const Sink&)>;

  std::span<const Match> kept{};
  Finder find{};  // Takes their place if the line has too many to keep.

  void for_each(const auto& take) const {
    if (find) return find(take);
    for (const Match& match : kept) take(match);
  }
};

struct Line {
  std::string_view text;  // With its terminator.
  uint64_t number;
  uint64_t offset;
  LineMatches matches{};
};

enum class LineRole : char { selected = ':', context = '-' };

class LineFormat {
 public:
  // `size` is the input's, if that is known.
  LineFormat(const Settings& settings, const Rows& rows, const Origin& file,
             std::optional<uint64_t> size, StandardOutput& output);

  const Origin& file() const { return file_; }
  // Whether lines are printed just as they are.
  bool is_plain() const { return !has_prefix_ && !settings_.shows_matches(); }

  void print(const Line& line, LineRole role) const;

 private:
  void for_each_shown(const Line& line, LineRole role, const auto& take) const;
  void print_json(const Line& line, LineRole role) const;
  void append_prefix(std::string& out, uint64_t number, uint64_t offset, size_t length,
                     LineRole role) const;
  void print_matches(const Line& line, LineRole role) const;
  void print_colored(const Line& line, LineRole role) const;
  void print_in(const std::string& color, std::string_view text) const;
  const std::string& match_color(LineRole role) const {
    return role == LineRole::selected ? palette_.selected_match : palette_.context_match;
  }

  const Settings& settings_;
  const Rows& rows_;
  const Palette& palette_;
  const Origin& file_;
  StandardOutput& output_;
  bool has_prefix_;
  size_t number_width_ = 0;
};

}  // namespace manymatch::cli
