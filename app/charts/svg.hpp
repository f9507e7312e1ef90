#pragma once

#include <span>
#include <string>
#include <string_view>

namespace spume::charts {

// One line of text, for between tags.
std::string escaped(const std::string& words);
// A file, as an address that holds all of it.
std::string data_address(std::string_view type, std::string_view bytes);

// In pixels from the top left corner.
struct Point {
    double x = 0;
    double y = 0;
};

// A drawing on white that needs no other file.
class Svg {
  public:
    void line(Point from, Point to, std::string_view colour, double width = 1);
    // From left to right.
    void curve(std::span<const Point> points, std::string_view colour);
    void image(Point corner, Point size, std::string_view png);
    void insert(Point corner, const Svg& part);
    void rectangle(Point corner, Point size, std::string_view colour);
    void dot(Point centre, std::string_view colour);
    // Centred on the point's height. `anchor` is start, middle or end.
    void text(Point at, const std::string& words, std::string_view anchor, std::string_view attributes = "");

    std::string document(Point size) const;

  private:
    std::string elements_;
};

}  // namespace spume::charts
