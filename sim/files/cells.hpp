// What the cells of a table hold.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spume {

using Cells = std::vector<std::string>;

std::string_view trimmed(std::string_view text);
// Of the letters A to Z.
std::string in_lower_case(std::string text);
bool consists_of(std::string_view text, std::string_view characters);

// A comma counts as a decimal mark.
std::optional<double> number_in(std::string cell);
// A number, or digits with thousands separators.
bool is_numeric(const std::string& cell);
// Empty, or what programs write for no value: NA, #REF! and the like.
bool is_missing_value(const std::string& cell);
// It starts with a letter, and is neither a number nor a missing value.
bool is_word(const std::string& cell);
// Such as 2024-05-12T10:00 or 12:00:01.
bool is_date_or_clock_time(std::string_view cell);
// It starts with #, as a spreadsheet's errors also do.
bool is_comment(const Cells& cells);

}  // namespace spume
