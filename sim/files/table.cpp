#include "sim/files/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/core/error.hpp"
#include "sim/core/message.hpp"
#include "sim/files/table_layout.hpp"
#include "sim/files/text_file.hpp"

namespace spume {
namespace {

using scene_file::excerpt;
using scene_file::refuse;

// A column's first problem stands.
void note_problem(Table::Column& column, std::size_t line, std::string_view cell, std::string_view reason) {
    if (!column.problem.empty()) return;
    column.problem =
        fmt::format("{}: '{}' in the column '{}' {}", line, excerpt(cell), excerpt(column.name), reason);
}

// The points or commas in a column's numbers.
struct DecimalMark {
    char mark = 0;
    std::string first;  // number that has it
    std::size_t line = 0;
    bool is_certain = false;         // somewhere it cannot be a thousands separator
    bool has_bare_hundreds = false;  // beside 987, 1.250 may well be over a thousand

    void see(Table::Column& column, const std::string& cell, std::size_t cell_line) {
        const std::string_view digits = std::string_view(cell).substr(cell.find_first_not_of("+-\u2212"));
        const std::size_t at = digits.find_first_of(".,");
        const std::string_view tail = digits.substr(at == std::string::npos ? 0 : at + 1);
        const bool ends_in_three = tail.size() == 3 && consists_of(tail, "0123456789");
        has_bare_hundreds = has_bare_hundreds || (ends_in_three && at == std::string::npos);
        if (at == std::string::npos) return;
        if (mark == 0) *this = {digits[at], cell, cell_line, false, has_bare_hundreds};
        if (digits[at] == mark) {
            is_certain = is_certain || !ends_in_three || at == 0 || at > 3 || digits[0] == '0';
        } else {
            note_problem(column, cell_line, cell,
                         fmt::format("has another decimal mark than '{}' in line {}; use one mark, and no "
                                     "thousands separators",
                                     excerpt(first), line));
        }
    }
};

// Where each mark of a column has three digits after it, the rest of the table must decide.
void note_doubtful_marks(std::vector<Table::Column>& columns, const std::vector<DecimalMark>& marks,
                         char separator) {
    std::string certain;
    for (const DecimalMark& each : marks)
        if (each.is_certain && certain.find(each.mark) == std::string::npos) certain += each.mark;
    for (std::size_t index = 0; index < marks.size(); ++index) {
        const auto& [mark, first, line, is_certain, has_bare_hundreds] = marks[index];
        if (mark == 0 || is_certain || (mark == '.' && separator == ',') || certain == std::string{mark})
            continue;
        if (certain.empty() && (mark == ',') == (separator == ';') && !has_bare_hundreds) continue;
        note_problem(columns[index], line, first,
                     "may have a thousands separator; save the numbers without one, or with other than three "
                     "decimals");
    }
}

void add_cell(Table::Column& column, DecimalMark& mark, const std::string& cell, std::size_t line) {
    const std::optional<double> value = number_in(cell);
    column.values.push_back(value.value_or(NAN));
    if (value) mark.see(column, cell, line);
    if (value || is_missing_value(cell)) return;
    if (column.values.size() == 1) column.has_labels = is_word(cell);
    std::string_view reason = "is not a number; write it in plain digits";
    if (is_numeric(cell)) reason = "has thousands separators or mixed decimal marks; write plain digits";
    if (is_date_or_clock_time(cell)) reason = "is a date or a clock time, not a number";
    note_problem(column, line, cell, reason);
}

}  // namespace

Table::Table(const std::filesystem::path& file) : Table(read_file(file), file.string()) {}

Table::Table(std::string_view bytes, std::string file_name, std::string_view wanted, bool needs_header)
    : file_name_(std::move(file_name)) {
    std::string storage;
    const std::string_view text = as_utf8(bytes, storage, file_name_);
    const TableLayout layout = find_layout(text, wanted);
    for (const std::string& name : layout.header) columns_.push_back({name});
    while (!needs_header && layout.header.empty() && columns_.size() < layout.width)
        columns_.push_back({std::to_string(columns_.size() + 1)});
    for (const CsvRecord& row : layout.subheaders) {
        const Cells& cells = row.cells;
        check_row(cells, row.line, layout.separator == ' ');
        for (std::size_t index = 0; index < cells.size(); ++index)
            if (!is_missing_value(cells[index])) columns_[index].subtitles.push_back(cells[index]);
    }
    std::vector<DecimalMark> marks(columns_.size());
    std::size_t blank_rows = 0;
    for_each_record(text, layout.separator, [&](CsvRecord& row) {
        refuse_hidden_rows(row, layout.separator, file_name_);
        blank_rows += row.cells.empty() ? 1 : 0;
        if (row.line <= layout.last_line || row.cells.empty() || is_comment(row.cells)) return true;
        // Spaces leave no trace of an empty cell. And a cell that is left out takes memory all the same.
        check_row(row.cells, row.line,
                  layout.separator == ' ' || rows() * columns_.size() / 64 > text.size());
        lines_.push_back(row.line);
        blank_rows_.push_back(std::exchange(blank_rows, 0));
        row.cells.resize(columns_.size());
        for (std::size_t index = 0; index < columns_.size(); ++index)
            add_cell(columns_[index], marks[index], row.cells[index], row.line);
        return true;
    });
    note_doubtful_marks(columns_, marks, layout.separator);
}

void Table::check_row(const Cells& cells, std::size_t line, bool must_be_full) const {
    const auto fail = [&](std::string_view problem) {
        refuse(fmt::format("{}:{}", file_name_, line), problem);
    };
    if (columns_.empty()) fail("the numbers have no header; add a row that names the columns");
    if (must_be_full ? cells.size() != columns_.size() : cells.size() > columns_.size()) {
        fail(fmt::format(
            "this row has {} cells and the header {}; name every column, {}", cells.size(), columns_.size(),
            must_be_full ? "put quotation marks around a cell with spaces, and write NA in an empty one"
                         : "and use semicolons between cells that hold decimal commas"));
    }
    // A row such as "Mean,3.2" must not pass for a sample where the first column goes unused.
    if (rows() > 0 && is_word(cells[0]) && std::isfinite(columns_[0].values[0])) {
        fail(fmt::format("'{}' in the column '{}' is not a number; remove the row, or start it with #",
                         excerpt(cells[0]), excerpt(columns_[0].name)));
    }
}

const Table::Column& Table::named(std::string_view name) const {
    if (columns_.empty()) refuse(file_name_, "the file is empty; give a header and rows of numbers");
    const bool is_exact = std::ranges::count(columns_, name, &Column::name) > 0;
    const auto matches = [&](auto& column) {
        return is_exact ? column.name == name : spells_name(column.name, name);
    };
    const auto found = std::ranges::find_if(columns_, matches);
    if (found == columns_.end()) {
        std::string names = "'" + excerpt(columns_[0].name) + "'";
        for (std::size_t index = 1; index < std::min<std::size_t>(columns_.size(), 201); ++index)
            names += index < 200 ? ", '" + excerpt(columns_[index].name) + "'" : " and more";
        // excerpt() spells out a byte that is not UTF-8.
        if (names.find("\\x") != std::string::npos) names += "; save the file as UTF-8";
        refuse(file_name_, fmt::format("there is no column '{}'; the columns are {}", excerpt(name), names));
    }
    if (std::any_of(found + 1, columns_.end(), matches))
        refuse(file_name_, fmt::format("several columns are named '{}'; rename them", excerpt(name)));
    if (!found->problem.empty()) throw Error(ExitCode::bad_input, file_name_ + ':' + found->problem);
    return *found;
}

}  // namespace spume
