#pragma once

#include <span>

#include "app/plot/plot.hpp"

namespace spume::plot {

// A document that needs no other file, with the plots one above the other, each of that size in pixels.
std::string svg(std::span<const Plot> plots, glm::ivec2 size);

// For lines on white. Colour-blind readers can tell the first seven apart (Okabe and Ito 2008).
Colour line_colour(std::size_t index);

// For a subtitle: "Spume 0.1.0 (COMMIT)".
std::string signature();

// These three also serve HTML. escaped() makes any bytes one line of text that can stand between tags.
std::string escaped(const std::string& words);
std::string data_url(std::string_view type, std::string_view bytes);
std::string hex(Colour colour);

}  // namespace spume::plot
