#pragma once

#include <span>
#include <string>
#include <vector>

namespace spume::charts {

// Over rising times. It has a gap wherever a value is not finite.
struct Line {
    std::string label;
    std::vector<double> times;
    std::vector<double> values;
    std::string colour;
};

// The first seven can be told apart by the colour-blind (Okabe and Ito 2008).
std::string line_colour(std::size_t index);

// An SVG element. It has a legend for two to five lines.
std::string line_chart(const std::string& title, const std::string& quantity, std::span<const Line> lines);

}  // namespace spume::charts
