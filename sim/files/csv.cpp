#include "sim/files/csv.hpp"

#include <iomanip>
#include <sstream>
#include <utility>

namespace spume {

std::string csv_text(std::string_view text) {
    // Quotes alone do not help: spreadsheets drop them and then evaluate the cell.
    const bool starts_formula = text.find_first_of("=+-@\t\r") == 0;
    const bool has_separator = text.find_first_of(",;\"\t\r\n") != std::string_view::npos;
    if (!starts_formula && !has_separator) return std::string(text);

    std::ostringstream cell;
    cell << std::quoted((starts_formula ? "'" : "") + std::string(text), '"', '"');
    return cell.str();
}

CsvFile::CsvFile(std::filesystem::path path, Start start)
    : file_(std::move(path), start),
      written_bytes_(start == Start::afresh ? 0 : std::filesystem::file_size(file_.path())) {}

CsvFile::~CsvFile() {
    write_waiting_rows();
}

void CsvFile::add_row(std::string_view row) {
    waiting_rows_ += row;
    waiting_rows_ += '\n';
}

void CsvFile::flush() {
    write_waiting_rows();
    if (failure_) std::rethrow_exception(failure_);
}

void CsvFile::write_waiting_rows() noexcept {
    if (failure_) return;
    try {
        file_.write(waiting_rows_);
        written_bytes_ += waiting_rows_.size();
        waiting_rows_.clear();
    } catch (...) {
        failure_ = std::current_exception();
        std::error_code ignored;
        std::filesystem::resize_file(file_.path(), written_bytes_, ignored);  // a full disk takes half a row
    }
}

}  // namespace spume
