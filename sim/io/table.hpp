// Reads tables of numbers from CSV files, as Spume, people and spreadsheets save them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace spume {

// Cells may be set apart by commas, semicolons or tabs; after the last two, a comma is a decimal mark.
// Titles above the header, blank rows and rows that start with # are passed over.
// Every failure is an Error(ExitCode::bad_input) that names the file, and the line if there is one.
class Table {
  public:
    explicit Table(const std::filesystem::path& file);
    Table(std::string_view text, std::string file_name);

    std::size_t rows() const { return lines_.size(); }
    const std::string& file_name() const { return file_name_; }
    // "file:line"
    std::string place(std::size_t row) const;
    const std::string& first_name() const { return columns_.at(0).name; }
    // Letter case matters only between names that differ in nothing else. An empty cell is NaN.
    const std::vector<double>& column(std::string_view name) const;

  private:
    struct Column {
        std::string name;
        std::vector<double> values;
        std::string problem;  // with its first cell that is not a number
    };

    void add_row(const std::vector<std::string>& cells, std::size_t line, char separator);

    std::string file_name_;
    std::vector<Column> columns_;
    std::vector<std::size_t> lines_;
};

}  // namespace spume
