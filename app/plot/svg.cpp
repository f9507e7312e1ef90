#include "app/plot/svg.hpp"

#include <fmt/format.h>
#include <yaml-cpp/binary.h>

#include <nlohmann/json.hpp>

#include "app/plot/canvas.hpp"
#include "sim/api/version.hpp"

namespace spume::plot {
namespace {

struct SvgCanvas : Canvas {
    std::string elements;

    static std::string box(Point from, Point to) {
        return fmt::format("x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}'", from.x, from.y,
                           to.x - from.x, to.y - from.y);
    }

    void rectangle(Point from, Point to, Colour colour) override {
        elements += fmt::format("<rect {} fill='{}'/>\n", box(from, to), hex(colour));
    }

    void image(Point from, Point to, const render::Picture& picture) override {
        elements += fmt::format(
            "<image {} preserveAspectRatio='none' style='image-rendering:pixelated' href='{}'/>\n",
            box(from, to), data_url("image/png", render::encode_png(picture)));
    }

    void polyline(std::span<const Point> points, Colour colour) override {
        elements += fmt::format(
            "<polyline fill='none' stroke='{}' stroke-width='1.5' stroke-linejoin='round' points='",
            hex(colour));
        for (const Point& point : points) elements += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
        elements += "'/>\n";
    }

    void marker(Point centre, Colour colour) override {
        elements += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='4' fill='{}'/>\n", centre.x, centre.y,
                                hex(colour));
    }

    void text(const std::string& words, Point at, double anchor, Colour colour, Font font) override {
        constexpr std::array anchors{"start", "middle", "end"};
        constexpr std::array fonts{"", " font-size='14' font-weight='bold'", " font-size='11'",
                                   " transform='rotate(-90)'"};
        if (font == Font::vertical) at = {-at.y, at.x};
        elements +=
            fmt::format("<text x='{:.1f}' y='{:.1f}' dy='0.35em' text-anchor='{}' fill='{}'{}>{}</text>\n",
                        at.x, at.y, anchors.at(std::lround(2 * anchor)), hex(colour),
                        fonts.at(static_cast<std::size_t>(font)), escaped(words));
    }

    // The reader's program chooses the font, so this is an estimate, for a wide one.
    double text_width(const std::string& words) const override {
        return 7.4 * static_cast<double>(words.size());
    }
};

}  // namespace

std::string svg(std::span<const Plot> plots, glm::ivec2 size) {
    const Theme paper{.line_height = 18,
                      .ink = Colour(0x22),
                      .faint_ink = Colour(0x66),
                      .grid = Colour(0xdd),
                      .shade = Colour(0xf0),
                      .is_compact = false};
    SvgCanvas canvas;
    int height = 0;
    for (const Plot& plot : plots) {
        draw(plot, canvas, paper, {0, height}, {size.x, height + size.y});
        height += size.y;
    }
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "font-family='sans-serif' font-size='13'>\n"
        "<rect width='100%' height='100%' fill='white'/>\n{2}</svg>\n",
        size.x, height, canvas.elements);
}

Colour line_colour(std::size_t index) {
    const std::array first{Colour(0, 114, 178),
                           Colour(213, 94, 0),
                           Colour(0, 158, 115),
                           Colour(204, 121, 167),
                           Colour(230, 159, 0),
                           Colour(86, 180, 233),
                           Colour(0)};
    if (index < first.size()) return first.at(index);
    // Hues a golden angle apart.
    return 115.0 + 80.0 * glm::cos(glm::radians(137.5 * static_cast<double>(index) - Vec3(0, 120, 240)));
}

std::string signature() {
    return fmt::format("Spume {} ({})", version(), commit());
}

std::string escaped(const std::string& words) {
    // A file's name may hold bytes that are not UTF-8. The round trip through JSON replaces them.
    using Json = nlohmann::json;
    const std::string valid = Json::parse(Json(words).dump(-1, ' ', false, Json::error_handler_t::replace));
    std::string text;
    for (const char c : valid) {
        if (c == '&' || c == '<' || c == '>') {
            text += fmt::format("&#{};", static_cast<int>(c));
        } else {
            text += static_cast<unsigned char>(c) < ' ' ? ' ' : c;  // XML has no control characters
        }
    }
    return text;
}

std::string data_url(std::string_view type, std::string_view bytes) {
    return fmt::format(
        "data:{};base64,{}", type,
        YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()));
}

std::string hex(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.x, colour.y, colour.z);
}

}  // namespace spume::plot
