// ESRI's ASCII grid: a header of names and numbers, and then the rows from north to south.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "sim/core/error.hpp"
#include "sim/core/message.hpp"
#include "sim/files/cells.hpp"
#include "sim/files/raster/raster.hpp"

namespace spume {
namespace {

class GridWords {
  public:
    explicit GridWords(std::string_view text) : text_(text) { advance(); }

    // Empty at the end.
    std::string_view word() const { return text_.substr(start_, end_ - start_); }
    std::size_t bytes_left() const { return text_.size() - start_; }

    void advance() {
        const auto is_blank = [&](std::size_t at) { return static_cast<unsigned char>(text_[at]) <= ' '; };
        for (start_ = end_; start_ < text_.size() && is_blank(start_);) ++start_;
        for (end_ = start_; end_ < text_.size() && !is_blank(end_);) ++end_;
    }

    double take_number() {
        double value = 0;
        const std::string_view own = word();
        if (std::from_chars(own.begin(), own.end(), value).ptr != own.end() || own.empty()) {
            const std::string cell(own);
            if (!number_in(cell) && (cell.empty() || !is_missing_value(cell)))
                fail(fmt::format("'{}' is no number; export the grid again", scene_file::excerpt(own)));
            value = number_in(cell).value_or(NAN);
        }
        advance();
        return value;
    }

    [[noreturn]] void fail(std::string_view problem) const {
        const auto line = std::ranges::count(text_.substr(0, start_), '\n') + 1;
        throw Error(ExitCode::bad_input, fmt::format("line {}: {}", line, problem));
    }

  private:
    std::string_view text_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
};

using GridHeader = std::map<std::string, double, std::less<>>;

GridHeader take_header(GridWords& words) {
    constexpr std::array names{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                               "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
    GridHeader header;
    for (std::string name; is_word(name = in_lower_case(std::string(words.word())));) {
        if (std::ranges::count(names, name) == 0)
            words.fail(
                fmt::format("an ESRI grid's header has no '{}'; remove it", scene_file::excerpt(name)));
        words.advance();
        header[name] = words.take_number();
    }
    return header;
}

}  // namespace

Raster read_esri_grid(std::string_view text) {
    GridWords words(text);
    const GridHeader header = take_header(words);
    const auto given = [&](const std::string& name, const std::string& other) {
        const auto found = header.find(header.contains(other) ? other : name);
        if (found == header.end() || !std::isfinite(found->second))
            words.fail(fmt::format("the header lacks a number for {}; add it", name));
        return found->second;
    };
    const glm::dvec2 counts(given("ncols", ""), given("nrows", ""));
    const glm::dvec2 cell(given("cellsize", "dx"), given("cellsize", "dy"));
    if (cell.x <= 0 || cell.y <= 0) words.fail("the cells have no size; give a positive cellsize");
    const auto fail_count = [&](std::string_view problem) {
        words.fail(fmt::format("{} the header's {:g} by {:g} numbers; export or copy the grid again", problem,
                               counts.x, counts.y));
    };
    if (counts.x * counts.y > static_cast<double>(words.bytes_left()))
        fail_count("the file is too short for");

    Raster raster(counts.x, counts.y);
    const auto lowest = [&](const std::string& axis, double size) {
        return given(axis + "llcorner", axis + "llcenter") +
               (header.contains(axis + "llcenter") ? 0 : size / 2);
    };
    raster.first = {lowest("x", cell.x), lowest("y", cell.y) + (counts.y - 1) * cell.y};
    raster.step = {cell.x, -cell.y};
    const auto no_data =
        static_cast<float>(header.contains("nodata_value") ? header.at("nodata_value") : -9999);
    for (float& height : raster.heights) {
        if (words.word().empty()) fail_count("it is cut off, and lacks some of");
        if (const auto value = static_cast<float>(words.take_number()); value != no_data) height = value;
    }
    if (!words.word().empty()) fail_count("there are more than");
    return raster;
}

}  // namespace spume
