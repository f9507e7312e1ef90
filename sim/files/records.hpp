// Turns the bytes of a CSV file into rows of cells, with iconv and libcsv.
#pragma once

#include <functional>

#include "sim/files/cells.hpp"

namespace spume {

struct CsvRecord {
    std::size_t line = 1;  // on which it starts
    Cells cells;           // without the empty ones at its end
    bool is_open = false;  // the text ends within its last cell's quotation marks
};

// Without its byte-order mark. The result points into `bytes` or `storage`.
std::string_view as_utf8(std::string_view bytes, std::string& storage, std::string_view file_name);

// Goes on while `take` returns true. A space as the separator stands for any run of spaces and tabs.
void for_each_record(std::string_view text, char separator, const std::function<bool(CsvRecord&)>& take);

// A stray quotation mark takes the rows up to the next one into its cell.
void refuse_hidden_rows(const CsvRecord& record, char separator, const std::string& file_name);

}  // namespace spume
