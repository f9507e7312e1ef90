#include "app/view/plot_frame.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "app/view/widgets.hpp"
#include "render/colour_map.hpp"
#include "render/lettering.hpp"
#include "render/points.hpp"
#include "sim/core/round_numbers.hpp"

namespace spume::view {
namespace {

using render::im, render::point, render::write;

double share_of(const Scale& scale, double value) {
    const auto [low, high] = scale.range;
    return scale.logarithmic ? std::log(std::max(value / low, 1.0)) / std::log(high / low)
                             : (value - low) / (high - low);
}

std::vector<double> ticks_of(const Scale& scale, float intervals) {
    const auto [low, high] = scale.range;
    intervals = std::max(intervals, 2.0F);
    if (!scale.logarithmic) return ticks_between(low, high, intervals);
    const double decades = std::log10(high / low);
    std::vector<double> ticks =
        ticks_between(std::log10(low), std::log10(high), std::min<double>(intervals, 1.01 * decades));
    for (double& tick : ticks) tick = std::pow(10, tick);
    return ticks;
}

std::string label_of(double tick) {
    return fmt::format("{:g}", tick);
}

}  // namespace

ImU32 curve_colour(std::size_t index) {
    static const render::ColourMap map("categories");
    return render::im_colour(1.25F * map.stop(index));
}

PlotFrame::PlotFrame(const std::string& title, const std::vector<std::string>& curves, glm::vec2 size)
    : is_clicked_(ImGui::InvisibleButton(title.c_str(), im(glm::max(size, 1.0F)))) {
    const glm::vec2 low = point(ImGui::GetItemRectMin());
    const glm::vec2 high = point(ImGui::GetItemRectMax());
    list_.PushClipRect(im(low), im(high), true);
    list_.AddRectFilled(im(low), im(high), colours::well, lines(0.3F));
    high_ = high - glm::vec2(lines(0.8F), lines(1.4F));
    low_ = {low.x,
            draw_legend(title, curves, low + glm::vec2(lines(0.6F), lines(0.3F)), high.x) + lines(0.5F)};
}

// Gives its bottom. Names that would take a third line are counted, and left to the tooltip.
float PlotFrame::draw_legend(const std::string& title, const std::vector<std::string>& curves,
                             glm::vec2 start, float right) {
    ImGui::PushFont(render::bold_font());
    write(list_, title, start, {0, 0}, colours::text);
    ImGui::PopFont();
    glm::vec2 place = start + glm::vec2(0, curves.empty() ? 0 : lines(1));
    for (std::size_t index = 0; index < curves.size(); ++index) {
        const float width = render::size_of(curves[index]).x + lines(0.5F);
        if (place.x > start.x && place.x + width > right) {
            if (place.y > start.y + lines(1.5F)) {
                write(list_, fmt::format("+{}", curves.size() - index), {right - lines(0.4F), start.y},
                      {1, 0}, colours::quiet_text);
                break;
            }
            place = {start.x, place.y + lines(1)};
        }
        write(list_, curves[index], place, {0, 0}, curve_colour(index));
        place.x += width;
    }
    return place.y + lines(1);
}

void PlotFrame::say(const std::string& text) {
    write(list_, text, (low_ + high_) / 2.0F, {0.5, 0.5}, colours::quiet_text);
}

void PlotFrame::draw_axes(const Scale& x, const Scale& y, const std::string& quantity,
                          const std::string& unit) {
    x_ = x;
    y_ = y;
    const std::vector<double> values = ticks_of(y, (high_.y - low_.y) / lines(1.2F));
    float widest = 0;
    for (const double value : values) widest = std::max(widest, render::size_of(label_of(value)).x);
    low_.x += widest + lines(0.9F);
    for (const double value : values) {
        const glm::vec2 start = glm::round(place_of(x.range.low, value));
        list_.AddLine(im(start), {high_.x, start.y}, colours::control);
        write(list_, label_of(value), start - glm::vec2(lines(0.3F), 0), {1, 0.5}, colours::quiet_text);
    }
    const glm::vec2 corner = high_ + glm::vec2(lines(0.3F), lines(0.2F));
    // Without room for a second tick, the axis is named by its end.
    const std::string name = high_.x - low_.x < lines(7.5F) ? fmt::format("{:.4g} {}", x.range.high, unit)
                                                            : fmt::format("{} ({})", quantity, unit);
    write(list_, name, corner, {1, 0}, colours::quiet_text);
    for (const double tick : ticks_of(x, (high_.x - low_.x) / lines(2.4F))) {
        draw_upright(tick, colours::control);
        const glm::vec2 foot(place_of(tick, y.range.low).x, corner.y);
        if (foot.x < corner.x - render::size_of(name).x - lines(1.1F))
            write(list_, label_of(tick), foot, {0.5, 0}, colours::quiet_text);
    }
}

glm::vec2 PlotFrame::place_of(double x, double y) const {
    return glm::mix(low_, high_, glm::vec2(share_of(x_, x), 1 - share_of(y_, y)));
}

double PlotFrame::x_under_pointer() const {
    const double share = (ImGui::GetMousePos().x - low_.x) / (high_.x - low_.x);
    const auto [low, high] = x_.range;
    return x_.logarithmic ? low * std::pow(high / low, share) : std::lerp(low, high, share);
}

void PlotFrame::draw_upright(double x, ImU32 colour) {
    const float place = std::round(place_of(x, y_.range.low).x);
    list_.AddLine({place, low_.y}, {place, high_.y}, colour);
}

void PlotFrame::fill(Interval x, Interval y, ImU32 colour) {
    list_.AddRectFilled(im(place_of(x.low, y.high)), im(place_of(x.high, y.low)), colour);
}

// Of the points in one column of pixels, only those that reach further up or down are drawn.
void PlotFrame::line_to(double x, double y) {
    const glm::vec2 place = place_of(x, y);
    const bool is_new = place.x >= column_.x + 1;
    if (!is_new && place.y > column_.y - 1 && place.y < column_.z + 1) return;
    column_ = is_new ? glm::vec3(place, place.y)
                     : glm::vec3(column_.x, std::min(column_.y, place.y), std::max(column_.z, place.y));
    list_.PathLineTo(im(place));
}

void PlotFrame::stroke(std::size_t curve) {
    list_.PathStroke(curve_colour(curve), 0, 0.085F * ImGui::GetFontSize());
    column_ = glm::vec3(-1);
}

}  // namespace spume::view
