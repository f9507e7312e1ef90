#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string>
#include <vector>

#include "sim/scene/view.hpp"

namespace spume::view {

struct Scale {
    Interval range;
    bool logarithmic = false;
};

ImU32 curve_colour(std::size_t index);

// A plot's well, title, legend and axes, as the next item of a panel. What is drawn while it lives is clipped
// to it.
class PlotFrame {
  public:
    PlotFrame(const std::string& title, const std::vector<std::string>& curves, glm::vec2 size);
    PlotFrame(const PlotFrame&) = delete;
    PlotFrame& operator=(const PlotFrame&) = delete;
    ~PlotFrame() { list_.PopClipRect(); }

    bool is_clicked() const { return is_clicked_; }
    // In the place of the axes.
    void say(const std::string& text);

    // The rest needs the axes.
    void draw_axes(const Scale& x, const Scale& y, const std::string& quantity, const std::string& unit);
    double x_under_pointer() const;
    void draw_upright(double x, ImU32 colour);
    void fill(Interval x, Interval y, ImU32 colour);
    // From left to right.
    void line_to(double x, double y);
    void stroke(std::size_t curve);

  private:
    glm::vec2 place_of(double x, double y) const;
    float draw_legend(const std::string& title, const std::vector<std::string>& curves, glm::vec2 start,
                      float right);

    ImDrawList& list_ = *ImGui::GetWindowDrawList();
    bool is_clicked_;
    Scale x_;
    Scale y_;
    glm::vec2 low_{0};  // the corners of the axes
    glm::vec2 high_{0};
    glm::vec3 column_{-1};  // of pixels, that the line is in: its x, and the least and greatest y
};

}  // namespace spume::view
