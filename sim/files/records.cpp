#include "sim/files/records.hpp"

#include <csv.h>
#include <iconv.h>

#include <algorithm>
#include <memory>

#include "sim/core/message.hpp"

namespace spume {
namespace {

void append_cell(void* text, std::size_t size, void* cells) {
    if (text != nullptr) static_cast<Cells*>(cells)->emplace_back(trimmed({static_cast<char*>(text), size}));
}

std::string take_line(std::string_view& text) {
    std::string line(text.begin(), std::ranges::find_first_of(text, std::string_view("\r\n")));
    text.remove_prefix(line.size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    return std::move(line) + '\n';
}

}  // namespace

std::string_view as_utf8(std::string_view bytes, std::string& storage, std::string_view file_name) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        storage.resize(bytes.size() / 2 * 3);
        char* in = const_cast<char*>(bytes.data());  // iconv only reads it
        char* out = storage.data();
        std::size_t unread = bytes.size();
        std::size_t room = storage.size();
        iconv_t converter = iconv_open("UTF-8", "UTF-16");
        iconv(converter, &in, &unread, &out, &room);
        iconv_close(converter);
        if (unread > 0) scene_file::refuse(file_name, "the UTF-16 text is damaged or cut off; save it again");
        bytes = {storage.data(), out};
    }
    if (bytes.find('\0') != std::string_view::npos)
        scene_file::refuse(
            file_name, "this is neither UTF-8 nor UTF-16 with a byte-order mark; save it as CSV in UTF-8");
    return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

void for_each_record(std::string_view text, char separator, const std::function<bool(CsvRecord&)>& take) {
    csv_parser parser{};
    csv_init(&parser, separator == ' ' ? CSV_EMPTY_IS_NULL : 0);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, 1 << 16);
    CsvRecord record;
    Cells& cells = record.cells;
    const auto parse = [&](std::string_view line) {
        if (csv_parse(&parser, line.data(), line.size(), append_cell, nullptr, &cells) < line.size())
            throw std::bad_alloc();
    };
    // libcsv counts no lines, so it gets one at a time.
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string line = take_line(text);
        if (separator == ' ') std::ranges::replace(line, '\t', ' ');
        parse(line);
        // Quotation marks in a comment, or as in `"Big" wave`, are prose and open no cell.
        if (parser.quoted != 0 && number == record.line &&
            (is_comment(cells) || text.empty() || std::ranges::count(line, '"') % 2 == 0)) {
            csv_fini(&parser, nullptr, nullptr, nullptr);
            cells.clear();
            std::erase(line, '"');
            parse(line);
        }
        record.is_open = parser.quoted != 0;
        if (record.is_open && !text.empty()) continue;
        csv_fini(&parser, append_cell, nullptr, &cells);
        while (!cells.empty() && cells.back().empty()) cells.pop_back();
        if (!take(record)) return;
        cells.clear();
        record.line = number + 1;
    }
}

void refuse_hidden_rows(const CsvRecord& record, char separator, const std::string& file_name) {
    const auto is_datum = [](auto& part) { return number_in(part) || is_date_or_clock_time(part); };
    for (const std::string& cell : record.cells) {
        if (cell.find('\n') == std::string::npos) continue;
        std::ptrdiff_t data = 0;
        for_each_record(cell, separator, [&](CsvRecord& row) {
            return (data += std::ranges::count_if(row.cells, is_datum)) < 2;
        });
        if (data < 2 && !(record.is_open && &cell == &record.cells.back())) continue;
        scene_file::refuse(
            file_name + ':' + std::to_string(record.line),
            "the quoted cell '" + scene_file::excerpt(cell) +
                "' runs on over other rows; close its quotation mark on this line, or remove it");
    }
}

}  // namespace spume
