#include "app/view/plot.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "app/view/widgets.hpp"
#include "render/colour_map.hpp"
#include "render/lettering.hpp"
#include "render/points.hpp"
#include "sim/round_numbers.hpp"

namespace spume::view {
namespace {

using render::im, render::point, render::write;

ImU32 curve_colour(std::size_t index) {
    static const render::ColourMap map("categories");
    return render::im_colour(1.25F * map.stop(index));
}

class Plotter {
  public:
    Plotter(const Plot& plot, std::span<const Sample> history, const TimeAxis& time)
        : plot_(plot),
          history_(history),
          time_(time),
          stride_(1 + history.size() * plot.curves.size() / 200'000) {
        for (const Curve& curve : plot.curves) {
            visit(curve, [&](double, std::optional<double> value) {
                range_ = {std::min(range_.low, value.value_or(0)), std::max(range_.high, value.value_or(0))};
            });
        }
        const double margin = range_.high > range_.low ? 0.06 * (range_.high - range_.low) : 1;
        range_ = {range_.low < 0 ? range_.low - margin : 0, range_.high + margin};
    }

    void draw(glm::vec2 low, glm::vec2 high) {
        list_.PushClipRect(im(low), im(high), true);
        list_.AddRectFilled(im(low), im(high), colours::well, lines(0.3F));
        high_ = high - glm::vec2(lines(0.8F), lines(1.4F));
        low_ = {low.x, draw_legend(low + glm::vec2(lines(0.6F), lines(0.3F)), high.x) + lines(0.5F)};
        draw_axes();
        for (std::size_t index = 0; index < plot_.curves.size(); ++index) draw_curve(index);
        draw_upright(time_.now, colours::quiet_text);
        list_.PopClipRect();
    }

    void show_values_at(float x) {
        if (history_.empty()) return;
        const double time = time_.end * (x - low_.x) / (high_.x - low_.x);
        const Sample& sample =
            *std::min(std::ranges::lower_bound(history_, time, {}, &Sample::time), history_.end() - 1);
        draw_upright(sample.time, colours::text);
        ImGui::BeginTooltip();
        ImGui::TextUnformatted(fmt::format("t = {:g} s", sample.time).c_str());
        for (std::size_t index = 0; index < plot_.curves.size(); ++index) {
            const std::optional<double> value = plot_.curves[index].value(sample);
            ImGui::TextColored(ImColor(curve_colour(index)), "%s: %s", plot_.curves[index].name.c_str(),
                               value ? fmt::format("{:.5g}", *value).c_str() : "dry");
        }
        ImGui::EndTooltip();
    }

  private:
    template <class Visitor>
    void visit(const Curve& curve, Visitor visitor) const {
        for (std::size_t index = 0; index < history_.size(); index += stride_) {
            const std::optional<double> value = curve.value(history_[index]);
            visitor(history_[index].time, value && std::isfinite(*value) ? value : std::nullopt);
        }
    }

    glm::vec2 place_of(double time, double value) const {
        return glm::mix(low_, high_,
                        glm::vec2(time / time_.end, (range_.high - value) / (range_.high - range_.low)));
    }

    void draw_upright(double time, ImU32 colour) {
        const float x = std::round(place_of(time, 0).x);
        list_.AddLine({x, low_.y}, {x, high_.y}, colour);
    }

    // Gives its bottom. Names that would take a third line are left to the tooltip.
    float draw_legend(glm::vec2 start, float right) {
        ImGui::PushFont(render::bold_font());
        write(list_, plot_.title, start, {0, 0}, colours::text);
        ImGui::PopFont();
        glm::vec2 place = start + glm::vec2(0, lines(1));
        for (std::size_t index = 0; index < plot_.curves.size(); ++index) {
            const std::string& name = plot_.curves[index].name;
            const float width = render::size_of(name).x + lines(0.5F);
            if (place.x > start.x && place.x + width > right) {
                if (place.y > start.y + lines(1.5F)) break;
                place = {start.x, place.y + lines(1)};
            }
            write(list_, name, place, {0, 0}, curve_colour(index));
            place.x += width;
        }
        return place.y + lines(1);
    }

    void draw_axes() {
        const std::vector<double> values =
            ticks_between(range_.low, range_.high, std::max((high_.y - low_.y) / lines(1.2F), 2.0F));
        float widest = 0;
        for (const double value : values)
            widest = std::max(widest, render::size_of(fmt::format("{:g}", value)).x);
        low_.x += widest + lines(0.9F);
        for (const double value : values) {
            const glm::vec2 start = glm::round(place_of(0, value));
            list_.AddLine(im(start), {high_.x, start.y}, colours::control);
            write(list_, fmt::format("{:g}", value), start - glm::vec2(lines(0.3F), 0), {1, 0.5},
                  colours::quiet_text);
        }
        const glm::vec2 corner = high_ + glm::vec2(lines(0.3F), lines(0.2F));
        // Without room for a second tick, the axis is named by its end.
        const bool is_narrow = high_.x - low_.x < lines(7.5F);
        write(list_, is_narrow ? fmt::format("{:g} s", time_.end) : "t (s)", corner, {1, 0},
              colours::quiet_text);
        for (const double time :
             ticks_between(0, time_.end, std::max((high_.x - low_.x) / lines(2.4F), 2.0F))) {
            draw_upright(time, colours::control);
            const glm::vec2 foot(place_of(time, 0).x, corner.y);
            if (foot.x < corner.x - lines(is_narrow ? 3.2F : 2.4F))
                write(list_, fmt::format("{:g}", time), foot, {0.5, 0}, colours::quiet_text);
        }
    }

    // Of the points in one column of pixels, only those that reach further up or down are drawn.
    void draw_curve(std::size_t index) {
        const auto stroke = [&] { list_.PathStroke(curve_colour(index), 0, 0.085F * ImGui::GetFontSize()); };
        glm::vec3 column(-1);  // its x, and the least and greatest y
        visit(plot_.curves[index], [&](double time, std::optional<double> value) {
            if (!value) return stroke();
            const glm::vec2 place = place_of(time, *value);
            const bool is_new = place.x >= column.x + 1;
            if (!is_new && place.y > column.y - 1 && place.y < column.z + 1) return;
            column = is_new ? glm::vec3(place, place.y)
                            : glm::vec3(column.x, std::min(column.y, place.y), std::max(column.z, place.y));
            list_.PathLineTo(im(place));
        });
        stroke();
    }

    const Plot& plot_;
    std::span<const Sample> history_;
    TimeAxis time_;
    std::size_t stride_;
    Interval range_;
    glm::vec2 low_{0};  // the corners of the axes
    glm::vec2 high_{0};
    ImDrawList& list_ = *ImGui::GetWindowDrawList();
};

}  // namespace

bool draw_plot(const Plot& plot, std::span<const Sample> history, const TimeAxis& time, glm::vec2 size) {
    const bool is_clicked = ImGui::InvisibleButton(plot.title.c_str(), im(glm::max(size, 1.0F)));
    Plotter plotter(plot, history, time);
    plotter.draw(point(ImGui::GetItemRectMin()), point(ImGui::GetItemRectMax()));
    if (ImGui::IsItemHovered()) plotter.show_values_at(ImGui::GetMousePos().x);
    return is_clicked;
}

}  // namespace spume::view
