#pragma once

#include <span>

#include "app/plot/scale.hpp"

namespace spume::plot {

using Point = glm::dvec2;  // in pixels, with y downwards

enum class Font { regular, bold, small, vertical };

// What a plot is drawn on. Rectangles go from their top left corner to their bottom right one.
class Canvas {
  public:
    virtual ~Canvas() = default;

    virtual void rectangle(Point from, Point to, Colour colour) = 0;
    virtual void image(Point from, Point to, const render::Picture& picture) = 0;
    virtual void polyline(std::span<const Point> points, Colour colour) = 0;
    virtual void marker(Point centre, Colour colour) = 0;
    // Centred on at.y. `anchor` is the share of the text's width that lies left of at.x: 0, 0.5 or 1.
    virtual void text(const std::string& words, Point at, double anchor, Colour colour, Font font) = 0;
    virtual double text_width(const std::string& words) const = 0;
};

struct Theme {
    double line_height;  // pixels; the layout's unit
    Colour ink, faint_ink, grid, shade;
    bool is_compact;  // for a small tile: narrow margins, no subtitle, and a legend of two rows at most
};

// Fills that rectangle, and returns the scale of the x axis.
Scale draw(const Plot& plot, Canvas& canvas, const Theme& theme, Point from, Point to);

}  // namespace spume::plot
