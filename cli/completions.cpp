// Prints the command's completions for bash, zsh or fish. The build runs it, so they always agree
// with the option table and with --help.
#include <getopt.h>

#include <algorithm>
#include <cstdio>

#include "bytes.hpp"
#include "options/help.hpp"
#include "options/request.hpp"

namespace manymatch::cli {
namespace {

struct Completion {
  std::string letter;   // Such as "-f"; empty if there is none.
  std::string name;     // Such as "--file"; empty if there is none.
  int argument;         // As in Option.
  std::string summary;  // Empty unless the option opens a line of --help.
  std::string choices;  // Parted by spaces; empty if the value is free.
  bool takes_file = false;
};

// A line of the help is like "  -f, --file=LIST           search for each line of LIST".
void read_help(Completion& completion) {
  constexpr size_t name_column = 6;
  for (std::string_view rest = option_help; !rest.empty();) {
    std::string_view line = take_line(rest);
    line.remove_prefix(std::min(line.size(), name_column));
    if (line.substr(0, line.find_first_of(" =[,")) != completion.name) continue;
    const std::string_view usage_word = line.substr(0, line.find(' '));
    completion.takes_file = usage_word.ends_with("=FILE") || usage_word.ends_with("=LIST") ||
                            usage_word.ends_with("=INDEX");
    for (bool is_spelling = true; is_spelling;) {
      const size_t end = line.find(' ');
      is_spelling = line[end - 1] == ',';
      line.remove_prefix(line.find_first_not_of(' ', end));
    }
    completion.summary = line.substr(0, line.find(';'));
    return;
  }
  completion.takes_file = completion.name.ends_with("-from");
}

// An option that has choices names them when it refuses another value.
std::string refusal_of(const Option& option) try {
  Request request;
  option.apply(request, "?");
  return "";
} catch (const UsageError& error) {
  return error.what();
}

std::vector<Completion> list_completions() {
  constexpr std::string_view before_choices = "is not one of ";
  std::vector<Completion> completions;
  for (const Option& option : option_table()) {
    const std::string refusal = refusal_of(option);
    if (option.argument == no_argument && !refusal.empty()) continue;
    Completion& completion = completions.emplace_back();
    if (option.letter) completion.letter = {'-', option.letter};
    if (option.name) completion.name = std::string("--") + option.name;
    completion.argument = option.argument;
    if (const size_t at = refusal.find(before_choices); at != std::string::npos) {
      completion.choices = refusal.substr(at + before_choices.size());
      std::erase(completion.choices, ',');
    }
    if (option.name) read_help(completion);
  }
  return completions;
}

std::string in_quotes(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

std::string for_bash(const std::vector<Completion>& completions) {
  std::string names;
  std::string cases;
  for (const Completion& each : completions) {
    if (!each.name.empty()) names += ' ' + each.name;
    if (each.choices.empty()) continue;
    // An optional value must follow an equals sign.
    cases += "    " + each.name + '=';
    if (each.argument == required_argument) cases += '|' + each.name;
    if (!each.letter.empty()) cases += '|' + each.letter;
    cases += ") words=" + in_quotes(each.choices) + " ;;\n";
  }
  return R"script(_manymatch() {
  local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD-1]} words=
  # bash makes an equals sign a word of its own.
  if [[ $word == = ]]; then
    word= option+==
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD-2]}=
  fi
  case $option in
)script" +
         cases + "    *) [[ $word == -* ]] && words=" + in_quotes(names) + R"script( ;;
  esac
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _manymatch manymatch
)script";
}

std::string for_zsh(const std::vector<Completion>& completions) {
  std::string script = "#compdef manymatch\n_arguments -s -S \\\n";
  for (const Completion& each : completions) {
    std::string rest = each.summary.empty() ? "" : '[' + each.summary + ']';
    if (each.argument != no_argument) {
      rest += each.argument == optional_argument ? "::value:" : ":value:";
      rest += each.takes_file ? "_files" : each.choices.empty() ? " " : '(' + each.choices + ')';
    }
    const auto add = [&](const std::string& option, const char* joint) {
      if (option.empty()) return;
      script += "  " + in_quotes(('*' + option).append(joint).append(rest)) + " \\\n";
    };
    const bool is_flag = each.argument == no_argument;
    add(each.letter, is_flag ? "" : "+");
    add(each.name, is_flag ? "" : each.argument == optional_argument ? "=-" : "=");
  }
  return script + "  '*:file:_files'\n";
}

std::string for_fish(const std::vector<Completion>& completions) {
  std::string script;
  for (const Completion& each : completions) {
    script += "complete -c manymatch";
    if (!each.letter.empty()) script += " -s " + each.letter.substr(1);
    if (!each.name.empty()) script += " -l " + each.name.substr(2);
    if (each.argument == required_argument) script += each.takes_file ? " -r" : " -x";
    if (!each.choices.empty()) script += " -a " + in_quotes(each.choices);
    if (!each.summary.empty()) script += " -d " + in_quotes(each.summary);
    script += '\n';
  }
  return script;
}

}  // namespace
}  // namespace manymatch::cli

int main(int argc, char** argv) {
  using namespace manymatch::cli;
  const std::string_view shell = argc == 2 ? argv[1] : "";
  if (shell != "bash" && shell != "zsh" && shell != "fish") {
    std::fputs("Usage: write_completions bash|zsh|fish\n", stderr);
    return 2;
  }
  const auto write = shell == "bash" ? for_bash : shell == "zsh" ? for_zsh : for_fish;
  return std::fputs(write(list_completions()).c_str(), stdout) == EOF || std::fflush(stdout) != 0;
}
