#include "app/bench/svg.hpp"

#include <fmt/core.h>

#include "app/bench/json.hpp"

namespace spume::bench {

namespace {

std::string escaped(const std::string& words) {
    std::string text;
    for (const char c : valid_utf8(words)) {
        if (c == '&' || c == '<' || c == '>') {
            text += fmt::format("&#{};", static_cast<int>(c));
        } else {
            text += static_cast<unsigned char>(c) < ' ' ? ' ' : c;  // XML has no control characters
        }
    }
    return text;
}

}  // namespace

void Svg::line(Point from, Point to, std::string_view colour, double width) {
    elements_ +=
        fmt::format("<line x1='{:.1f}' y1='{:.1f}' x2='{:.1f}' y2='{:.1f}' stroke='{}' stroke-width='{}'/>\n",
                    from.x, from.y, to.x, to.y, colour, width);
}

void Svg::rectangle(Point corner, Point size, std::string_view colour) {
    elements_ += fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' fill='{}'/>\n",
                             corner.x, corner.y, size.x, size.y, colour);
}

void Svg::dot(Point centre, std::string_view colour) {
    elements_ +=
        fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='4' fill='{}'/>\n", centre.x, centre.y, colour);
}

void Svg::text(Point at, const std::string& words, std::string_view anchor, std::string_view attributes) {
    elements_ += fmt::format("<text x='{:.1f}' y='{:.1f}' dy='0.35em' text-anchor='{}' {}>{}</text>\n", at.x,
                             at.y, anchor, attributes, escaped(words));
}

std::string Svg::document(Point size) const {
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "font-family='sans-serif' font-size='13' fill='#222'>\n"
        "<rect width='100%' height='100%' fill='white'/>\n{2}</svg>\n",
        size.x, size.y, elements_);
}

}  // namespace spume::bench
