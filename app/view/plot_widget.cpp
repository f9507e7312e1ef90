// A plot as an item of a panel, drawn into Dear ImGui's draw list.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/plot/canvas.hpp"
#include "app/view/panels.hpp"
#include "app/view/widgets.hpp"
#include "render/fonts.hpp"
#include "render/points.hpp"

namespace spume::view {
namespace {

using plot::Colour, plot::Point, render::im, render::im_colour;

struct DrawListCanvas : plot::Canvas {
    ImDrawList& list = *ImGui::GetWindowDrawList();

    void rectangle(Point from, Point to, Colour colour) override {
        list.AddRectFilled(im(from), im(to), im_colour(colour));
    }

    // A rectangle for each pixel, since the font is the only texture that the overlay has.
    void image(Point from, Point to, const render::Picture& picture) override {
        const Point cell = (to - from) / Point(picture.size);
        for (int index = 0; const Colour& colour : picture.pixels) {
            const Point at(index % picture.size.x, index / picture.size.x);
            rectangle(from + at * cell, from + (at + 1.0) * cell, colour);
            ++index;
        }
    }

    void polyline(std::span<const Point> points, Colour colour) override {
        for (const Point& point : points) list.PathLineTo(im(point));
        list.PathStroke(im_colour(colour), 0, 0.085F * lines(1));
    }

    void marker(Point centre, Colour colour) override {
        list.AddCircleFilled(im(centre), lines(0.2F), im_colour(colour));
    }

    void text(const std::string& words, Point at, double anchor, Colour colour, plot::Font font) override {
        ImGui::PushFont(font == plot::Font::bold ? render::bold_font() : ImGui::GetFont());
        render::write(list, words, at, {anchor, 0.5}, im_colour(colour));
        ImGui::PopFont();
    }

    double text_width(const std::string& words) const override { return render::size_of(words).x; }
};

Colour colour_of(ImU32 packed) {
    return {packed >> IM_COL32_R_SHIFT, packed >> IM_COL32_G_SHIFT, packed >> IM_COL32_B_SHIFT};
}

// Of the points nearest the pointer.
void show_values(const plot::Plot& plot, const plot::Scale& scale, ImDrawList& list) {
    const double pointer = scale.value_at(ImGui::GetMousePos().x);
    const auto nearest_in = [&](const plot::Line& line) {
        return std::ranges::min_element(line.x, {}, [&](double at) { return std::abs(at - pointer); });
    };
    const auto nearest = nearest_in(plot.lines.front());
    const auto rule = static_cast<float>(std::round(scale.pixel_of(*nearest)));
    list.AddLine({rule, ImGui::GetItemRectMin().y}, {rule, ImGui::GetItemRectMax().y}, colours::text);
    ImGui::BeginTooltip();
    ImGui::Text("%s = %g %s %s", plot.x.quantity.c_str(), *nearest, plot.x.unit.c_str(),
                plot.subtitle.c_str());
    for (const plot::Line& line : plot.lines) {
        const double value = line.x.empty() ? NAN : line.y[nearest_in(line) - line.x.begin()];
        ImGui::TextColored(ImColor(im_colour(line.colour)), "%s: %s", line.name.c_str(),
                           std::isnan(value) ? "dry" : fmt::format("{:.5g}", value).c_str());
    }
    if (*nearest > plot.shaded_from.value_or(HUGE_VAL))
        ImGui::TextUnformatted("smoothed by the kernel or the grid");
    ImGui::EndTooltip();
}

}  // namespace

bool plot_widget(const plot::Plot& plot, glm::vec2 size) {
    const bool is_clicked = ImGui::InvisibleButton(plot.title.c_str(), im(glm::max(size, 1.0F)));
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    const plot::Theme theme{.line_height = lines(1),
                            .ink = colour_of(colours::text),
                            .faint_ink = colour_of(colours::quiet_text),
                            .grid = colour_of(colours::control),
                            .shade = colour_of(colours::shade),
                            .is_compact = true};
    DrawListCanvas canvas;
    canvas.list.PushClipRect(from, to, true);
    canvas.list.AddRectFilled(from, to, colours::well, lines(0.3F));
    const plot::Scale scale = plot::draw(plot, canvas, theme, render::point(from), render::point(to));
    const bool has_values = plot.placeholder.empty() && !plot.lines.empty() && !plot.lines.front().x.empty();
    if (has_values && ImGui::IsItemHovered()) show_values(plot, scale, canvas.list);
    canvas.list.PopClipRect();
    return is_clicked;
}

}  // namespace spume::view
