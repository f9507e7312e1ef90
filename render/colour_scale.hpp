#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <string>
#include <vector>

#include "sim/geometry/frame.hpp"
#include "sim/scene/scene.hpp"

namespace spume::render {

// How one quantity of one scene turns into colour.
struct ColourScale {
    ColourScale(const Scene& scene, Quantity shown);
    // Of the pressure on solids, up to the highest that they have had.
    ColourScale(const SolidsFrame& solids, SolidColour shown);

    Quantity quantity;
    std::string title;  // with the unit
    // The fluid's depends on the scene alone, so that a colour means the same in every frame.
    Interval expected;
    std::vector<glm::vec4> colours;  // linear, evenly over the range
};

// A round range that holds all but the outliers of the dots' values.
Interval fitted_range(std::span<const glm::vec4> dots);

}  // namespace spume::render
