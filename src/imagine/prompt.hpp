#pragma once

#include <string>
#include <string_view>

namespace populace::imagine {

/// In bytes, with the condition filled in.
inline constexpr std::size_t longest_prompt = 10'000;

bool has_placeholder(std::string_view prompt);
bool is_blank(std::string_view text);

/// Throws InputError for a prompt, or a part of one, that is too long.
void check_length(std::string_view text);

/// `prompt` with `condition` for each {condition}. A blank one takes a comma beside it away too.
/// Throws InputError for a result that is blank, too long or not UTF-8.
std::string fill_prompt(std::string_view prompt, std::string_view condition);

/// Throws InputError for a prompt that would undo the description of a clothed adult.
void check_prompt_for_people(std::string_view prompt);

}  // namespace populace::imagine
