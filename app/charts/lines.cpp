#include "app/charts/lines.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "app/charts/axis.hpp"

namespace spume::charts {

namespace {

constexpr Point size{560, 340};
constexpr double left = 100;
constexpr double plot_top = 62;
constexpr double bottom = size.y - below_plot;

// A constant gets room on both sides.
Interval span_of(std::span<const Line> lines, std::vector<double> Line::* numbers) {
    Interval span{HUGE_VAL, -HUGE_VAL};
    for (const Line& line : lines) {
        for (const double number : line.*numbers) {
            if (std::isfinite(number)) span = {std::min(span.low, number), std::max(span.high, number)};
        }
    }
    if (span.low > span.high) return {0, 1};
    const double least = span.high == 0 && span.low == 0 ? 1 : 1e-3 * std::abs(span.high);
    return span.high - span.low < least ? Interval{span.low - least, span.high + least} : span;
}

void draw_line(Svg& svg, const Line& line, const Axis& x, const Axis& y) {
    std::vector<Point> stretch;
    for (std::size_t row = 0; row <= line.values.size(); ++row) {
        if (row < line.values.size() && std::isfinite(line.values[row])) {
            stretch.push_back({x.place(line.times[row]), y.place(line.values[row])});
        } else if (!stretch.empty()) {
            svg.curve(stretch, line.colour);
            stretch.clear();
        }
    }
}

}  // namespace

std::string line_colour(std::size_t index) {
    constexpr std::array first{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
    return index < first.size() ? first.at(index) : fmt::format("hsl({},60%,45%)", index * 137 % 360);
}

std::string line_chart(const std::string& title, const std::string& quantity, std::span<const Line> lines) {
    const Axis x = linear_axis(span_of(lines, &Line::times), left, size.x - margin);
    const Axis y = linear_axis(span_of(lines, &Line::values), bottom, plot_top);
    Svg svg;
    svg.text({left, 18}, title, "start", "font-weight='bold'");
    draw_y_axis(svg, y, x, quantity);
    draw_x_axis(svg, x, bottom, "time (s)");
    for (Point key{left, 42}; const Line& line : lines) {
        draw_line(svg, line, x, y);
        if (lines.size() < 2 || lines.size() > 5) continue;
        svg.dot({key.x + 4, key.y}, line.colour);
        svg.text({key.x + 13, key.y}, line.label, "start");
        key.x += (x.end - x.start) / static_cast<double>(std::max<std::size_t>(lines.size(), 3));
    }
    return svg.document(size);
}

}  // namespace spume::charts
