#include "sim/io/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "sim/error.hpp"
#include "sim/io/decimal_marks.hpp"
#include "sim/io/table_layout.hpp"
#include "sim/io/text_file.hpp"
#include "sim/scene/message.hpp"

namespace spume {
namespace {

using scene_file::excerpt;
using scene_file::refuse;

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        text.remove_prefix(lines.emplace_back(text.substr(0, text.find_first_of("\r\n"))).size());
        if (text.starts_with('\r')) text.remove_prefix(1);
        if (text.starts_with('\n')) text.remove_prefix(1);
    }
    return lines;
}

std::vector<Table::Column> columns_of(const TableLayout& layout) {
    std::vector<Table::Column> columns;
    for (std::size_t index = 0; index < layout.header.size(); ++index) {
        Table::Column& column = columns.emplace_back(Table::Column{layout.header[index]});
        for (const Cells& cells : layout.subheaders) {
            if (index < cells.size() && !is_missing_value(cells[index]))
                column.subtitles.push_back(cells[index]);
        }
    }
    return columns;
}

std::string_view why_no_number(const std::string& cell) {
    if (is_date_or_clock_time(cell)) return "is a date or a clock time, not a number";
    if (is_grouped_digits(cell)) return "has thousands separators or mixed decimal marks; write plain digits";
    return "is not a number; write it in plain digits";
}

// The first one stands.
void note_problem(Table::Column& column, std::string_view file, std::size_t line, std::string_view cell,
                  std::string_view reason) {
    if (!column.problem.empty()) return;
    column.problem = fmt::format("{}:{}: '{}' in the column '{}' {}", file, line, excerpt(cell),
                                 excerpt(column.name), reason);
}

std::string list_of_names(std::span<const Table::Column> columns) {
    constexpr std::size_t most_listed = 200;
    std::vector<std::string> names;
    for (const Table::Column& column : columns.first(std::min(columns.size(), most_listed)))
        names.push_back("'" + excerpt(column.name) + "'");
    return fmt::format("{}{}", fmt::join(names, ", "), columns.size() > most_listed ? " and more" : "");
}

}  // namespace

Table::Table(const std::filesystem::path& file) : Table(read_file(file), file.string()) {}

Table::Table(std::string_view text, std::string file_name, std::string_view wanted)
    : file_name_(std::move(file_name)) {
    if (text.find('\0') != std::string_view::npos)
        refuse(file_name_, "this is not UTF-8 text; save it as CSV in UTF-8");
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    const std::vector<std::string_view> lines = lines_of(text);
    const TableLayout layout = find_layout(lines, wanted);
    columns_ = columns_of(layout);

    DecimalMarks marks(columns_.size(), layout.separator);
    std::size_t blank_rows = 0;
    for (std::size_t line = layout.first_row + 1; line <= lines.size(); ++line) {
        Cells cells = split_into_cells(lines[line - 1], layout.separator);
        blank_rows += cells.empty() ? 1 : 0;
        if (cells.empty() || is_comment(cells)) continue;
        check_row(cells, line);
        lines_.push_back(line);
        blank_rows_.push_back(std::exchange(blank_rows, 0));
        cells.resize(columns_.size());
        for (std::size_t index = 0; index < cells.size(); ++index) {
            const std::string& cell = cells[index];
            const std::optional<double> value = number_in(cell);
            columns_[index].values.push_back(value.value_or(NAN));
            if (value) {
                marks.see(index, cell, line);
            } else if (!is_missing_value(cell)) {
                note_problem(columns_[index], file_name_, line, cell, why_no_number(cell));
            }
        }
    }
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        if (const auto doubt = marks.doubt_about(index))
            note_problem(columns_[index], file_name_, doubt->line, doubt->cell, doubt->reason);
    }
}

void Table::check_row(const Cells& cells, std::size_t line) const {
    const auto place = [&] { return fmt::format("{}:{}", file_name_, line); };
    if (columns_.empty()) refuse(place(), "the numbers have no header; add a row that names the columns");
    if (cells.size() > columns_.size()) {
        refuse(place(), fmt::format("this row has {} cells and the header {}; name every column, and use "
                                    "semicolons between cells that hold decimal commas",
                                    cells.size(), columns_.size()));
    }
    // A row such as "Mean,3.2" must not pass for a sample where the first column goes unused.
    const std::string& first = cells.front();
    const bool is_word = std::isalpha(static_cast<unsigned char>(first[0])) != 0 && !number_in(first) &&
                         !is_missing_value(first);
    if (is_word && rows() > 0 && std::isfinite(columns_.front().values.front())) {
        refuse(place(),
               fmt::format("'{}' in the column '{}' is not a number; remove the row, or start it with #",
                           excerpt(first), excerpt(columns_.front().name)));
    }
}

std::string Table::place(std::size_t row) const {
    return fmt::format("{}:{}", file_name_, line(row));
}

const std::vector<double>& Table::column(std::string_view name) const {
    if (columns_.empty()) refuse(file_name_, "the file is empty; give a header and rows of numbers");
    const bool is_exact = std::ranges::count(columns_, name, &Column::name) > 0;
    const auto matches = [&](const Column& column) {
        return is_exact ? column.name == name : spells_name(column.name, name);
    };
    const auto found = std::ranges::find_if(columns_, matches);
    if (found == columns_.end()) {
        refuse(file_name_, fmt::format("there is no column '{}'; the columns are {}", excerpt(name),
                                       list_of_names(columns_)));
    }
    if (std::any_of(found + 1, columns_.end(), matches))
        refuse(file_name_, fmt::format("several columns are named '{}'; rename them", excerpt(name)));
    if (!found->problem.empty()) throw Error(ExitCode::bad_input, found->problem);
    return found->values;
}

}  // namespace spume
