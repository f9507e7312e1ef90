// Reads tables of numbers from text files, by the rules of "CSV files" in docs/spectra.md.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace spume {

// Every failure is an Error(ExitCode::bad_input) that names the file, and the line if there is one.
class Table {
  public:
    struct Column {
        std::string name;
        std::vector<std::string> subtitles;  // the words below its name, such as a unit
        std::vector<double> values;          // NaN where a cell is empty, NA or the like
        std::string problem;                 // "line: why its values cannot be used", if so
        bool has_labels = false;             // it starts with a word
    };

    explicit Table(const std::filesystem::path& file);
    // `wanted` is the name of a column, by which the header is told from what stands above it.
    // With `needs_header` false, a table that has none gets columns that are named 1, 2 and so on.
    Table(std::string_view bytes, std::string file_name, std::string_view wanted = "time",
          bool needs_header = true);

    std::size_t rows() const { return lines_.size(); }
    const std::string& file_name() const { return file_name_; }
    std::size_t line(std::size_t row) const { return lines_.at(row); }
    std::string place(std::size_t row) const { return file_name_ + ':' + std::to_string(line(row)); }
    // Between this row and the one before it.
    std::size_t blank_rows_above(std::size_t row) const { return blank_rows_.at(row); }

    const std::vector<Column>& columns() const { return columns_; }
    // Letter case matters only between names that differ in nothing else.
    const Column& named(std::string_view name) const;
    const std::vector<double>& column(std::string_view name) const { return named(name).values; }

  private:
    void check_row(const std::vector<std::string>& cells, std::size_t line, bool must_be_full) const;

    std::string file_name_;
    std::vector<Column> columns_;
    std::vector<std::size_t> lines_, blank_rows_;
};

}  // namespace spume
