#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <string>
#include <string_view>

#include "sim/core/platform/output_file.hpp"

namespace spume {

// A cell that a spreadsheet reads as text: quoted where need be, and with an apostrophe before what would
// otherwise start a formula.
std::string csv_text(std::string_view text);

// A table that grows by whole rows, so that it can be read at any moment.
class CsvFile {
  public:
    explicit CsvFile(std::filesystem::path path, Start start = Start::afresh);
    ~CsvFile();  // flushes, ignoring errors
    CsvFile(const CsvFile&) = delete;
    CsvFile& operator=(const CsvFile&) = delete;

    // Keeps the row, whose cells are joined already, in memory until the next flush.
    void add_row(std::string_view row);

    // After a failure the file keeps the rows it had, and every later flush fails too.
    void flush();

  private:
    void write_waiting_rows() noexcept;

    OutputFile file_;
    std::uintmax_t written_bytes_;
    std::string waiting_rows_;
    std::exception_ptr failure_;
};

}  // namespace spume
