#include "sim/io/table_layout.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>

namespace spume {

namespace {

using Lines = std::span<const std::string_view>;

bool is_value(const std::string& cell) {
    return number_in(cell) || is_grouped_digits(cell);
}

bool has_value(const Cells& cells) {
    return std::ranges::any_of(cells, is_value);
}

// Unlike a line such as "Rate,250" above the header.
bool starts_as_data(const Cells& cells) {
    const auto first = std::ranges::find_if_not(cells, is_missing_value);
    return first != cells.end() && (is_value(*first) || (is_date_or_clock_time(*first) && has_value(cells)));
}

bool names_time(const Cells& cells) {
    return std::ranges::any_of(
        cells, [](const std::string& cell) { return in_lower_case(cell).starts_with("time"); });
}

std::ptrdiff_t filled(const Cells& cells) {
    return std::ssize(cells) - std::ranges::count_if(cells, &std::string::empty);
}

// The one that splits most rows of numbers. A comma comes last, since it may be a decimal mark.
char separator_of(Lines lines) {
    lines = lines.first(std::min<std::size_t>(lines.size(), 1000));
    const auto rows_split_by = [&](char separator) {
        return std::ranges::count_if(lines, [&](std::string_view line) {
            const bool pads_another = separator == '\t' && (line.find(",\t") != std::string_view::npos ||
                                                            line.find(";\t") != std::string_view::npos);
            return !pads_another && trimmed(line).find(separator) != std::string_view::npos &&
                   has_value(split_into_cells(line, separator));
        });
    };
    const std::array counts{rows_split_by('\t'), rows_split_by(';'), rows_split_by(',')};
    const auto most = std::ranges::max(counts);
    if (2 * counts[0] > most) return '\t';
    return 2 * counts[1] > most ? ';' : ',';
}

class HeaderSearch {
  public:
    HeaderSearch(Lines lines, char separator) : lines_(lines), separator_(separator) {}

    // The last such row above the numbers, since a title or a list of settings may have the same word.
    std::optional<TableLayout> last_that(const std::function<bool(const Cells&)>& fits) const {
        std::optional<std::size_t> found;
        Cells header;
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            const Cells cells = cells_of(line);
            if (starts_as_data(cells) && found) break;
            const bool is_weaker = found && ((is_comment(cells) && !is_comment(cells_of(*found))) ||
                                             (has_value(cells) && !has_value(header)));
            const Cells names = names_in(cells);
            if (is_weaker || names == header || starts_as_data(names) || !fits(names)) continue;
            found = line;
            header = names;
        }
        if (!found) return std::nullopt;
        TableLayout layout = below(*found);
        const auto is_truer_header = [&](const Cells& cells) {
            return cells.size() > header.size() || (names_time(cells) && !names_time(header));
        };
        if (std::ranges::any_of(layout.subheaders, is_truer_header)) return std::nullopt;
        return layout;
    }

    // A title has fewer cells than the header, and a row of units below it has no more.
    TableLayout widest() const {
        std::optional<std::size_t> found;
        std::ptrdiff_t width = 0;
        std::size_t line = 0;
        for (; line < lines_.size(); ++line) {
            const Cells cells = cells_of(line);
            if (starts_as_data(cells)) break;
            if (cells.empty() || is_comment(cells) || has_value(cells)) continue;
            if (filled(cells) <= width && width > 1) continue;
            found = line;
            width = filled(cells);
        }
        return found ? below(*found) : TableLayout{.separator = separator_, .first_row = line};
    }

  private:
    Cells cells_of(std::size_t line) const { return split_into_cells(lines_[line], separator_); }

    // NumPy writes its header as a comment.
    static Cells names_in(Cells cells) {
        if (is_comment(cells))
            cells.front() = std::string(trimmed(std::string_view(cells.front()).substr(1)));
        return cells;
    }

    TableLayout below(std::size_t line) const {
        TableLayout layout{.separator = separator_, .header = names_in(cells_of(line))};
        // A single column has nothing to set apart, so its commas are decimal marks.
        if (layout.header.size() == 1 && lines_[line].find(separator_) == std::string_view::npos &&
            separator_ == ',')
            layout.separator = ';';
        for (++line; line < lines_.size(); ++line) {
            const Cells cells = cells_of(line);
            if (cells.empty() || is_comment(cells)) continue;
            if (has_value(cells) || is_date_or_clock_time(cells.front()) ||
                std::ranges::all_of(cells, is_missing_value))
                break;
            layout.subheaders.push_back(cells);
        }
        layout.first_row = line;
        return layout;
    }

    Lines lines_;
    char separator_;
};

}  // namespace

bool spells_name(std::string_view cell, std::string_view name) {
    // An apostrophe keeps a spreadsheet from taking a name for a formula.
    return in_lower_case(cell) == in_lower_case(name) || (cell.starts_with('\'') && cell.substr(1) == name);
}

TableLayout find_layout(Lines lines, std::string_view wanted) {
    const HeaderSearch search(lines, separator_of(lines));
    const auto has_wanted = [&](const Cells& cells) {
        return std::ranges::any_of(cells, [&](const std::string& cell) { return spells_name(cell, wanted); });
    };
    const auto heads_times = [](const Cells& cells) {
        return cells.size() > 1 && names_time(cells) && !has_value(cells);
    };
    if (auto layout = search.last_that(has_wanted)) return *layout;
    if (auto layout = search.last_that(heads_times)) return *layout;
    return search.widest();
}

}  // namespace spume
