// The cells of a CSV file, and what they hold.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spume {

using Cells = std::vector<std::string>;

std::string_view trimmed(std::string_view text);
// Of the letters A to Z.
std::string in_lower_case(std::string_view text);

// Without the empty cells at its end.
Cells split_into_cells(std::string_view line, char separator);

// A comma counts as a decimal mark.
std::optional<double> number_in(std::string cell);
// Empty, or what programs write for no value: NA, #REF! and the like.
bool is_missing_value(std::string_view cell);
// Digits, and besides them only what may set thousands or decimals apart.
bool is_grouped_digits(std::string_view cell);
// Such as 2024-05-12T10:00 or 12:00:01.
bool is_date_or_clock_time(std::string_view cell);
// Such as 1,234 or 12.500.
bool may_mark_thousands(std::string_view number);

// It starts with #, as a spreadsheet's errors also do.
bool is_comment(const Cells& cells);

}  // namespace spume
