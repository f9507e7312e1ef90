#include "app/view/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/view/plot_frame.hpp"
#include "app/view/theme.hpp"

namespace spume::view {
namespace {

template <class Visitor>
void visit(const Plot& plot, const Curve& curve, std::span<const Sample> history, Visitor visitor) {
    const std::size_t stride = 1 + history.size() * plot.curves.size() / 200'000;
    for (std::size_t index = 0; index < history.size(); index += stride) {
        const std::optional<double> value = curve.value(history[index]);
        visitor(history[index].time, value && std::isfinite(*value) ? value : std::nullopt);
    }
}

Interval range_of(const Plot& plot, std::span<const Sample> history) {
    Interval range;
    for (const Curve& curve : plot.curves) {
        visit(plot, curve, history, [&](double, std::optional<double> value) {
            range = {std::min(range.low, value.value_or(0)), std::max(range.high, value.value_or(0))};
        });
    }
    const double margin = range.high > range.low ? 0.06 * (range.high - range.low) : 1;
    return {range.low < 0 ? range.low - margin : 0, range.high + margin};
}

void show_values(PlotFrame& frame, const Plot& plot, std::span<const Sample> history) {
    const Sample& sample = *std::min(
        std::ranges::lower_bound(history, frame.x_under_pointer(), {}, &Sample::time), history.end() - 1);
    frame.draw_upright(sample.time, colours::text);
    ImGui::BeginTooltip();
    ImGui::TextUnformatted(fmt::format("t = {:g} s", sample.time).c_str());
    for (std::size_t index = 0; index < plot.curves.size(); ++index) {
        const std::optional<double> value = plot.curves[index].value(sample);
        ImGui::TextColored(ImColor(curve_colour(index)), "%s: %s", plot.curves[index].name.c_str(),
                           value ? fmt::format("{:.5g}", *value).c_str() : "dry");
    }
    ImGui::EndTooltip();
}

}  // namespace

bool draw_plot(const Plot& plot, std::span<const Sample> history, const TimeAxis& time, glm::vec2 size) {
    std::vector<std::string> names(plot.curves.size());
    std::ranges::transform(plot.curves, names.begin(), &Curve::name);
    PlotFrame frame(plot.title, names, size);
    frame.draw_axes({{0, time.end}}, {range_of(plot, history)}, "t", "s");
    for (std::size_t index = 0; index < plot.curves.size(); ++index) {
        visit(plot, plot.curves[index], history, [&](double at, std::optional<double> value) {
            value ? frame.line_to(at, *value) : frame.stroke(index);
        });
        frame.stroke(index);
    }
    frame.draw_upright(time.now, colours::quiet_text);
    if (ImGui::IsItemHovered() && !history.empty()) show_values(frame, plot, history);
    return frame.is_clicked();
}

}  // namespace spume::view
