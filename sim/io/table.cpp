#include "sim/io/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "sim/error.hpp"
#include "sim/io/text_file.hpp"
#include "sim/scene/message.hpp"

namespace spume {
namespace {

using Cells = std::vector<std::string>;
using scene_file::equal_but_for_case;
using scene_file::excerpt;
using scene_file::refuse;

std::string trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    if (first == std::string_view::npos) return {};
    return std::string(text.substr(first, text.find_last_not_of(" \t") + 1 - first));
}

// Takes the first line off the text.
std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

// Without the empty cells at its end.
Cells split(std::string_view line, char separator) {
    Cells cells(1);
    bool quoted = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (line[at] == separator && !quoted) {
            cells.emplace_back();
        } else if (line[at] != '"') {
            cells.back() += line[at];
        } else if (quoted && line.substr(at + 1).starts_with('"')) {
            cells.back() += line[at++];
        } else {
            quoted = !quoted;
        }
    }
    for (std::string& cell : cells) cell = trimmed(cell);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

std::optional<double> number_in(std::string cell, char separator) {
    if (separator != ',') std::ranges::replace(cell, ',', '.');
    const char* const end = cell.data() + cell.size();
    double value = 0;
    const auto [stop, error] = std::from_chars(cell.data() + (cell.starts_with('+') ? 1 : 0), end, value);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

bool starts_with_number(const Cells& cells, char separator) {
    const auto first = std::ranges::find_if_not(cells, &std::string::empty);
    return first != cells.end() && number_in(*first, separator);
}

// The first that splits a row of numbers. A comma comes last, since it may be a decimal mark.
char separator_of(std::string_view text) {
    while (!text.empty()) {
        const std::string_view line = take_line(text);
        for (const char separator : {'\t', ';', ','}) {
            const Cells cells = split(line, separator);
            if (cells.size() > 1 && starts_with_number(cells, separator)) return separator;
        }
    }
    return ',';
}

std::ptrdiff_t filled(const Cells& cells) {
    return std::ssize(cells) - std::ranges::count_if(cells, &std::string::empty);
}

bool is_mostly_numbers(const Cells& cells, char separator) {
    const auto is_number = [&](const std::string& cell) { return number_in(cell, separator).has_value(); };
    return 2 * std::ranges::count_if(cells, is_number) >= filled(cells);
}

}  // namespace

Table::Table(const std::filesystem::path& file) : Table(read_file(file), file.string()) {}

Table::Table(std::string_view text, std::string file_name) : file_name_(std::move(file_name)) {
    if (text.find('\0') != std::string_view::npos)
        refuse(file_name_, "this is not UTF-8 text; save it as CSV in UTF-8");
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    const char separator = separator_of(text);

    Cells header;
    for (std::size_t line = 1; !text.empty(); ++line) {
        const Cells cells = split(take_line(text), separator);
        if (cells.empty() || cells.front().starts_with('#')) continue;
        const bool is_damaged = cells.size() <= header.size() && is_mostly_numbers(cells, separator);
        if (!lines_.empty() || starts_with_number(cells, separator) || is_damaged) {
            add_row(cells, line, separator);
        } else if (filled(cells) > filled(header) || filled(header) == 1) {
            // A title has fewer cells than the header, and a row of units below it has no more.
            header = cells;
            columns_.clear();
            for (const std::string& name : header) columns_.push_back({name});
        }
    }
}

void Table::add_row(const Cells& cells, std::size_t line, char separator) {
    const auto place = [&] { return fmt::format("{}:{}", file_name_, line); };
    if (columns_.empty()) refuse(place(), "the numbers have no header; add a row that names the columns");
    if (cells.size() > columns_.size()) {
        refuse(place(), fmt::format("this row has {} cells and the header {}; name every column, and use "
                                    "semicolons between cells that hold decimal commas",
                                    cells.size(), columns_.size()));
    }
    lines_.push_back(line);
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        Column& column = columns_[index];
        const bool is_empty = index >= cells.size() || cells[index].empty();
        const std::optional<double> value = is_empty ? NAN : number_in(cells[index], separator);
        column.values.push_back(value.value_or(NAN));
        if (value || !column.problem.empty()) continue;
        column.problem = fmt::format("{}: '{}' in the column '{}' is not a number; write it in plain digits",
                                     place(), excerpt(cells[index]), excerpt(column.name));
    }
}

std::string Table::place(std::size_t row) const {
    return fmt::format("{}:{}", file_name_, lines_.at(row));
}

const std::vector<double>& Table::column(std::string_view name) const {
    auto found = std::ranges::find(columns_, name, &Column::name);
    if (found == columns_.end()) {
        found = std::ranges::find_if(columns_, [&](const Column& column) {
            // An apostrophe keeps a spreadsheet from taking a name for a formula.
            return equal_but_for_case(column.name, name) || column.name == "'" + std::string(name);
        });
    }
    if (columns_.empty()) refuse(file_name_, "the file is empty; give a header and rows of numbers");
    if (found == columns_.end()) {
        constexpr std::size_t most_listed = 200;
        std::vector<std::string> names;
        for (const Column& column : std::span(columns_).first(std::min(columns_.size(), most_listed)))
            names.push_back("'" + excerpt(column.name) + "'");
        refuse(file_name_,
               fmt::format("there is no column '{}'; the columns are {}{}", excerpt(name),
                           fmt::join(names, ", "), columns_.size() > most_listed ? " and more" : ""));
    }
    if (!found->problem.empty()) throw Error(ExitCode::bad_input, found->problem);
    return found->values;
}

}  // namespace spume
