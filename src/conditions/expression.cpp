#include "conditions/expression.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "manymatch/condition.hpp"
#include "manymatch/error.hpp"

namespace manymatch {

// Recursive descent, with a function for each precedence.
class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, Expression& into) : rest_(text), into_(into) {}

  void parse() {
    check_limit(rest_.size(), max_condition_length, "bytes");
    if (next_word().empty()) return;
    parse_disjunction(0);
    if (!next_word().empty()) refuse("'and' or 'or'");
  }

 private:
  using Operation = Expression::Operation;

  void parse_disjunction(size_t depth) {
    parse_conjunction(depth);
    while (take("or")) {
      parse_conjunction(depth);
      into_.steps_.push_back({Operation::disjunction});
    }
  }

  void parse_conjunction(size_t depth) {
    parse_operand(depth);
    while (take("and")) {
      parse_operand(depth);
      into_.steps_.push_back({Operation::conjunction});
    }
  }

  void parse_operand(size_t depth) {
    check_limit(depth, max_condition_nesting, "levels of nesting");
    if (take("not")) {
      parse_operand(depth + 1);
      into_.steps_.push_back({Operation::negation});
    } else if (take("(")) {
      parse_disjunction(depth + 1);
      if (!take(")")) refuse("')'");
    } else {
      parse_term();
    }
  }

  void parse_term() {
    check_limit(++terms_, max_condition_terms, "names");
    uint64_t threshold = 1;
    const std::string_view first = next_word();
    std::string name = take_name();
    if (first.find_first_not_of("0123456789") == std::string_view::npos && take("of")) {
      threshold = no_limit;
      std::from_chars(first.data(), first.data() + first.size(), threshold);
      name = take_name();
    }
    std::vector<Expression::Name>& names = into_.names_;
    const size_t place = std::ranges::find(names, name, &Expression::Name::text) - names.begin();
    if (place == names.size()) names.push_back({std::move(name)});
    std::vector<uint64_t>& thresholds = names[place].thresholds;
    thresholds.insert(std::ranges::upper_bound(thresholds, threshold), threshold);
    into_.steps_.push_back({Operation::term, place, threshold});
  }

  std::string take_name() {
    const std::string_view word = next_word();
    constexpr std::array<std::string_view, 7> reserved{"", "(", ")", "and", "or", "not", "of"};
    if (std::ranges::count(reserved, word) > 0) refuse("a name");
    if (word[0] == '"' || word[0] == '\'') return take_quoted(word[0]);
    rest_.remove_prefix(word.size());
    return std::string(word);
  }

  std::string take_quoted(char quote) {
    std::string name;
    for (;; name += quote) {
      const size_t closing = rest_.find(quote, 1);
      if (closing == std::string_view::npos) {
        throw Error(ErrorCode::invalid_argument, "where: a quote is not closed");
      }
      name += rest_.substr(1, closing - 1);
      rest_.remove_prefix(closing + 1);
      if (!rest_.starts_with(quote)) return name;
    }
  }

  // Skips white space. A parenthesis is a word of its own.
  std::string_view next_word() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_.substr(0, std::max<size_t>(rest_.find_first_of(" \t\r\n()"), 1));
  }

  bool take(std::string_view word) {
    const bool is_next = next_word() == word;
    if (is_next) rest_.remove_prefix(word.size());
    return is_next;
  }

  [[noreturn]] void refuse(const std::string& expected) {
    const std::string found(next_word());
    throw Error(
        ErrorCode::invalid_argument,
        "where: expected " + expected + (found.empty() ? " at the end" : ", not '" + found + "'"));
  }

  static void check_limit(size_t count, size_t limit, const std::string& of_what) {
    if (count <= limit) return;
    throw Error(ErrorCode::limit_exceeded, "where: the expression is past the limit of " +
                                               std::to_string(limit) + ' ' + of_what);
  }

  std::string_view rest_;
  Expression& into_;
  size_t terms_ = 0;
};

Expression::Expression(std::string_view text) { ExpressionParser(text, *this).parse(); }

// A term that holds is decided, since counts only grow. One decided operand that is false decides a
// conjunction, and one that is true a disjunction.
Expression::Verdict Expression::evaluate(std::span<const uint64_t> counts) const {
  if (steps_.empty()) return {true, true};
  std::array<Verdict, max_condition_terms> stack;
  size_t size = 0;
  for (const Step& step : steps_) {
    if (step.operation == Operation::term) {
      const bool holds = counts[step.name] >= step.threshold;
      stack[size++] = {holds, holds};
    } else if (step.operation == Operation::negation) {
      stack[size - 1].holds = !stack[size - 1].holds;
    } else {
      const Verdict right = stack[--size];
      Verdict& left = stack[size - 1];
      const bool deciding = step.operation == Operation::disjunction;
      const auto decides = [&](Verdict one) { return one.is_decided && one.holds == deciding; };
      left = {deciding ? left.holds || right.holds : left.holds && right.holds,
              decides(left) || decides(right) || (left.is_decided && right.is_decided)};
    }
  }
  return stack[0];
}

}  // namespace manymatch
