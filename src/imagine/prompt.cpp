#include "imagine/prompt.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "conditions/prompt.hpp"
#include "core/text.hpp"

namespace populace::imagine {
namespace {

constexpr std::string_view placeholder = "{condition}";
constexpr std::string_view spaces = " \t\r\n";

std::string_view trim_start(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(spaces), text.size()));
}

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

/// Joins the text on both sides of a placeholder that comes to nothing.
void close_gap(std::string& before, std::string_view& after) {
  const std::string_view left = trim_end(before), right = trim_start(after);
  if (right.starts_with(',')) {
    after = left.empty() ? trim_start(right.substr(1)) : right;
    before.resize(left.size() - (left.ends_with(',') ? 1 : 0));
  } else if (right.empty()) {
    after = right;
    before.resize(left.size() - (left.ends_with(',') ? 1 : 0));
  } else if (left.empty() || left.size() < before.size()) {
    after = right;
  }
}

}  // namespace

bool has_placeholder(std::string_view prompt) {
  return prompt.find(placeholder) != std::string_view::npos;
}

bool is_blank(std::string_view text) { return trim_start(text).empty(); }

void check_length(std::string_view text) {
  if (text.size() <= longest_prompt) return;
  throw InputError(fmt::format("the prompt, with its condition, is above the limit of {}",
                               counted(longest_prompt, "byte")));
}

std::string fill_prompt(std::string_view prompt, std::string_view condition) {
  condition = trim_end(trim_start(condition));
  std::string filled;
  while (has_placeholder(prompt) && filled.size() <= longest_prompt) {
    const std::size_t start = prompt.find(placeholder);
    filled.append(prompt.substr(0, start)).append(condition);
    prompt.remove_prefix(start + placeholder.size());
    if (condition.empty()) close_gap(filled, prompt);
  }
  filled += prompt;
  check_length(filled);
  if (is_blank(filled)) {
    throw InputError("the prompt is empty; say what to draw, as in '{condition}, goblin'");
  }
  if (valid_utf8(filled) != filled) {
    throw InputError(fmt::format("the prompt {} is not UTF-8 text", quote(filled)));
  }
  return filled;
}

void check_prompt_for_people(std::string_view prompt) {
  if (const auto word = conditions::find_unfit_word(prompt)) {
    throw InputError(fmt::format(
        "a prompt made from a person describes a clothed adult; say it without the word {}",
        quote(*word)));
  }
  if (prompt.find('|') != std::string_view::npos) {
    throw InputError(
        "a prompt made from a person cannot hold a |, since some servers avoid what follows it");
  }
}

}  // namespace populace::imagine
