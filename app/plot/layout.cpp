// Lays a plot out, in lines of text, so that it follows the font's size.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/plot/canvas.hpp"
#include "render/colour_map.hpp"

namespace spume::plot {
namespace {

Interval extent_of(const Plot& plot, std::vector<double> Line::* coordinate) {
    Interval extent{HUGE_VAL, -HUGE_VAL};
    const auto include = [&](double value) {
        if (std::isfinite(value)) extent = {std::min(extent.low, value), std::max(extent.high, value)};
    };
    for (const Line& line : plot.lines) std::ranges::for_each(line.*coordinate, include);
    for (const Bar& bar : plot.bars) include(bar.error_bar.high);
    return extent;
}

std::string label_of(const Axis& axis) {
    return axis.unit.empty() ? axis.quantity : fmt::format("{} ({})", axis.quantity, axis.unit);
}

// Keeps the highest and the lowest point of each column of pixels, which look the same as all of them.
std::vector<Point> decimated(std::span<const Point> points) {
    std::vector<Point> kept;
    for (auto first = points.begin(), end = first; first != points.end(); first = end) {
        end = std::find_if(first + 1, points.end(), [&](Point point) { return point.x >= first->x + 1; });
        const auto [high, low] = std::ranges::minmax_element(first, end, {}, &Point::y);
        kept.push_back(*std::min(high, low));
        if (high != low) kept.push_back(*std::max(high, low));
    }
    return kept;
}

render::Picture coloured(const std::vector<float>& levels, std::size_t columns) {
    static const render::ColourMap ember("ember");
    render::Picture picture{.size = {columns, levels.size() / columns}};
    for (const float level : levels) picture.pixels.push_back(render::srgb(ember.blend(level)));
    return picture;
}

// Each part takes its room from the edges of the rectangle, and the data get what is left.
struct Layout {
    const Plot& plot;
    Canvas& canvas;
    const Theme& theme;
    Point from;
    Point to;
    double em = theme.line_height;
    Scale x{range_of(plot.x, extent_of(plot, &Line::x)), plot.x.is_logarithmic};
    Scale y{range_of(plot.y, extent_of(plot, &Line::y)), plot.y.is_logarithmic};

    void draw() {
        from += em * (theme.is_compact ? Point(0.6, 0.8) : Point(1, 1.3));
        to -= em * (theme.is_compact ? Point(0.8, 1.4) : Point(1.5, 3.2));
        canvas.text(plot.title, from, 0, theme.ink, Font::bold);
        if (!plot.subtitle.empty() && !theme.is_compact)
            canvas.text(plot.subtitle, {from.x, from.y += 1.1 * em}, 0, theme.faint_ink, Font::small);
        draw_legend();
        y.start = to.y;
        y.end = from.y += (theme.is_compact ? 1 : 1.3) * em;
        if (!plot.placeholder.empty())
            return canvas.text(plot.placeholder, (from + to) / 2.0, 0.5, theme.faint_ink, Font::regular);

        if (plot.heat_map && plot.heat_map->colour_bar) draw_colour_bar(*plot.heat_map->colour_bar);
        plot.bars.empty() ? draw_y_labels() : make_room_for_captions();
        x.start = from.x;
        x.end = to.x;
        if (plot.shaded_from) canvas.rectangle({x.pixel_of(*plot.shaded_from), from.y}, to, theme.shade);
        for (const double tick : y_ticks()) horizontal_rule(y.pixel_of(tick), theme.grid);
        draw_x_axis();
        if (const std::optional<HeatMap>& map = plot.heat_map)
            canvas.image(place(map->x.low, map->y.high), place(map->x.high, map->y.low),
                         coloured(map->levels, map->columns));
        for (const Line& line : plot.lines) draw_line(line);
        draw_bars();
        for (const double cursor : plot.cursors) vertical_rule(x.pixel_of(cursor), theme.faint_ink);
    }

    Point place(double along, double up) const { return {x.pixel_of(along), y.pixel_of(up)}; }
    std::vector<double> y_ticks() const {
        return plot.bars.empty() ? y.ticks(1.2 * em) : std::vector<double>();
    }

    void horizontal_rule(double at, Colour colour) {
        canvas.rectangle({from.x, std::round(at)}, {to.x, std::round(at) + 1}, colour);
    }

    void vertical_rule(double at, Colour colour) {
        canvas.rectangle({std::round(at), from.y}, {std::round(at) + 1, to.y}, colour);
    }

    // A compact legend colours the names instead of showing keys, and counts those that it has no room for.
    void draw_legend() {
        const double title_y = from.y;
        const double key = theme.is_compact ? 0 : 1.2 * em;
        double left = HUGE_VAL;
        for (std::size_t remaining = plot.lines.size() + 1; const Line& line : plot.lines) {
            --remaining;
            if (line.name.empty()) continue;
            const double name_end = key + canvas.text_width(line.name) + 0.5 * em;
            const double width = name_end + canvas.text_width(line.detail);
            if (left + width > to.x + 0.8 * em) {
                if (theme.is_compact && from.y > title_y + 1.5 * em)
                    return canvas.text(fmt::format("+{}", remaining), {to.x + 0.4 * em, title_y}, 1,
                                       theme.faint_ink, Font::regular);
                left = from.x;
                from.y += (theme.is_compact ? 1 : 1.2) * em;
            }
            if (key > 0) canvas.rectangle({left, from.y - 2}, {left + 0.9 * em, from.y + 2}, line.colour);
            canvas.text(line.name, {left + key, from.y}, 0, key > 0 ? theme.ink : line.colour, Font::regular);
            if (!line.detail.empty())
                canvas.text(line.detail, {left + name_end, from.y}, 0, theme.faint_ink, Font::small);
            left += width + key / 2;
        }
    }

    void draw_colour_bar(const Axis& axis) {
        std::vector<float> levels;
        for (int step = 100; step >= 0; --step) levels.push_back(static_cast<float>(step) / 100);
        to.x -= 5 * em;
        canvas.image({to.x + em, from.y}, {to.x + 2 * em, to.y}, coloured(levels, 1));
        canvas.text(axis.unit, {to.x + em, from.y - 0.9 * em}, 0, theme.faint_ink, Font::small);
        const Scale scale{range_of(axis, {}), axis.is_logarithmic, to.y, from.y};
        for (const double tick : scale.ticks(1.2 * em))
            canvas.text(tick_label(tick), {to.x + 2.3 * em, scale.pixel_of(tick)}, 0, theme.ink,
                        Font::regular);
    }

    void draw_y_labels() {
        // On a page, a least margin lines up the plots that stand above each other.
        double widest = theme.is_compact ? 0 : 2.6 * em;
        for (const double tick : y_ticks()) widest = std::max(widest, canvas.text_width(tick_label(tick)));
        if (!theme.is_compact) {
            canvas.text(label_of(plot.y), {from.x + em / 3, (from.y + to.y) / 2}, 0.5, theme.ink,
                        Font::vertical);
            from.x += 1.4 * em;
        }
        from.x += widest + 0.3 * em;
        for (const double tick : y_ticks())
            canvas.text(tick_label(tick), {from.x - 0.3 * em, y.pixel_of(tick)}, 1,
                        theme.is_compact ? theme.faint_ink : theme.ink, Font::regular);
    }

    // A compact axis has its name at the end of the row of numbers, and leaves out those that would touch it.
    void draw_x_axis() {
        const Colour ink = theme.is_compact ? theme.faint_ink : theme.ink;
        const double row = to.y + 0.75 * em;
        double last_label = HUGE_VAL;
        if (theme.is_compact) {
            const bool fits_two_ticks = to.x - from.x >= 7.5 * em;
            const std::string name =
                fits_two_ticks ? label_of(plot.x) : fmt::format("{:.4g} {}", x.range.high, plot.x.unit);
            canvas.text(name, {to.x + 0.3 * em, row}, 1, ink, Font::regular);
            last_label = to.x - canvas.text_width(name) - 0.8 * em;
        }
        for (const double tick : x.ticks(2.4 * em)) {
            vertical_rule(x.pixel_of(tick), theme.grid);
            if (x.pixel_of(tick) < last_label)
                canvas.text(tick_label(tick), {x.pixel_of(tick), row}, 0.5, ink, Font::regular);
        }
        if (theme.is_compact) return;
        canvas.text(label_of(plot.x), {(from.x + to.x) / 2, row + 1.35 * em}, 0.5, ink, Font::regular);
        horizontal_rule(to.y, ink);
        vertical_rule(from.x, ink);
    }

    void draw_line(const Line& line) {
        std::vector<Point> segment;
        for (std::size_t index = 0; index <= line.y.size(); ++index) {
            if (index < line.y.size() && std::isfinite(line.y[index])) {
                segment.push_back(place(line.x[index], line.y[index]));
                if (line.has_markers) canvas.marker(segment.back(), line.colour);
            } else if (!segment.empty()) {
                canvas.polyline(decimated(segment), line.colour);
                segment.clear();
            }
        }
    }

    void make_room_for_captions() {
        const auto widest = [&](Caption Bar::* caption) {
            double width = 0;
            for (const Bar& bar : plot.bars)
                width = std::max({width, canvas.text_width((bar.*caption).text),
                                  0.85 * canvas.text_width((bar.*caption).detail)});
            return std::min(width + 0.5 * em, (to.x - from.x) / 2.5);
        };
        from.x += widest(&Bar::name);
        to.x -= widest(&Bar::result);
    }

    void draw_bars() {
        const auto write = [&](const Caption& caption, Point at, double anchor) {
            canvas.text(caption.text, {at.x, at.y - 0.4 * em}, anchor, theme.ink, Font::regular);
            canvas.text(caption.detail, {at.x, at.y + 0.45 * em}, anchor, theme.faint_ink, Font::small);
        };
        for (double row = 0.5; const Bar& bar : plot.bars) {
            const double middle = std::lerp(from.y, to.y, row++ / static_cast<double>(plot.bars.size()));
            const Point reach(x.pixel_of(bar.error_bar.high), middle);
            write(bar.name, {from.x - 0.5 * em, middle}, 1);
            canvas.rectangle({from.x + 1, middle - 0.7 * em},
                             {std::max(x.pixel_of(bar.value), from.x + 2), middle + 0.7 * em}, bar.colour);
            canvas.polyline(std::array{Point(x.pixel_of(bar.error_bar.low), middle), reach}, theme.ink);
            write(bar.result, {reach.x + 0.5 * em, middle}, 0);
        }
    }
};

}  // namespace

Scale draw(const Plot& plot, Canvas& canvas, const Theme& theme, Point from, Point to) {
    Layout layout{plot, canvas, theme, from, to};
    layout.draw();
    return layout.x;
}

}  // namespace spume::plot
