#include "render/colour_scale.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "render/colour_map.hpp"
#include "render/shaders/parameters.h"
#include "sim/core/round_numbers.hpp"
#include "sim/scene/equation_of_state.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/scene/survey.hpp"

namespace spume::render {
namespace {

Interval rounded_outwards(double low, double high) {
    const double step = round_number_from((high - low) / 8);
    return {step * std::floor(low / step), step * std::ceil(high / step)};
}

// The Laplace pressure in a drop as large as all of the fluid.
double capillary_pressure(const Scene& scene) {
    double tension = 0;
    for (const std::size_t used : scene.used_materials())
        tension = std::max(tension, scene.materials[used].surface_tension);
    const Box bounds = fluid_bounds(scene);
    const Vec3 size = bounds.max - bounds.min;
    return 2 * (scene.dimensions - 1) * tension / std::max({size.x, size.y, size.z, scene.spacing});
}

Interval expected_range(const Scene& scene, Quantity quantity) {
    const double speed =
        std::max(std::hypot(fall_speed(scene), initial_speed(scene)), 0.01 * flow_sound_speed(scene));
    const double density = scene.densest().density;
    double lightest = density;
    for (const std::size_t used : scene.used_materials())
        lightest = std::min(lightest, scene.materials[used].density);
    const double pressure = density * speed * speed / 2 + capillary_pressure(scene);
    const double vorticity = round_number_near(0.1 * speed / scene.spacing);
    switch (quantity) {
        case Quantity::speed:
            return rounded_outwards(0, speed);
        case Quantity::pressure:
            return rounded_outwards(0, pressure);
        case Quantity::density:
            return rounded_outwards(lightest, density_at(pressure / pressure_at(1, scene), scene.densest()));
        case Quantity::vorticity:
            return {scene.dimensions == 2 ? -vorticity : 0, vorticity};
        case Quantity::shear_rate:
            return {0, vorticity};
        case Quantity::viscosity: {
            // With a yield stress, the viscosity at rest is nearly unbounded.
            const auto [least, most] = viscosity_range(scene);
            return rounded_outwards(0, density * std::max(std::min(most, 20 * least), 1e-9));
        }
        case Quantity::temperature: {
            const auto [coldest, hottest] = temperature_range(scene);
            return rounded_outwards(coldest, hottest > coldest ? hottest : coldest + 1);
        }
        case Quantity::material:
            break;
    }
    return {-0.5, static_cast<double>(scene.materials.size()) - 0.5};
}

const char* map_for(const Scene& scene, Quantity quantity) {
    if (quantity == Quantity::material) return "categories";
    if (quantity == Quantity::vorticity && scene.dimensions == 2) return "balance";
    return quantity == Quantity::speed ? "ocean" : "ember";
}

constexpr std::array titles{"Speed (m/s)", "Pressure (Pa)",    "Density (kg/m³)",  "Vorticity (1/s)",
                            "Material",    "Shear rate (1/s)", "Viscosity (Pa s)", "Temperature (K)"};

}  // namespace

ColourScale::ColourScale(const Scene& scene, Quantity shown)
    : quantity(shown),
      title(titles.at(static_cast<std::size_t>(shown))),
      expected(expected_range(scene, shown)) {
    const ColourMap map(map_for(scene, quantity));
    for (uint step = 0; step < colour_steps; ++step) {
        const float share = (static_cast<float>(step) + 0.5F) / colour_steps;
        const auto material = static_cast<std::size_t>(share * static_cast<float>(scene.materials.size()));
        colours.emplace_back(quantity == Quantity::material ? map.stop(material) : map.blend(share), 1);
    }
}

ColourScale::ColourScale(const SolidsFrame& solids, SolidColour shown)
    : quantity(Quantity::pressure),
      title(shown == SolidColour::pressure ? "Pressure on solids (Pa)" : "Highest pressure (Pa)") {
    double highest = 0;
    for (const double peak : solids.max_pressure)
        highest = std::isfinite(peak) ? std::max(highest, peak) : highest;
    expected = rounded_outwards(0, highest > 0 ? highest : 1);
    const ColourMap map("load");
    for (uint step = 0; step < colour_steps; ++step)
        colours.emplace_back(map.blend((static_cast<float>(step) + 0.5F) / colour_steps), 1);
}

Interval fitted_range(std::span<const glm::vec4> dots) {
    std::vector<float> values;
    for (std::size_t index = 0; index < dots.size(); index += 1 + dots.size() / 100'000) {
        if (std::isfinite(dots[index].w)) values.push_back(dots[index].w);
    }
    if (values.empty()) return {0, 1};
    std::ranges::sort(values);
    const std::size_t outliers = values.size() / 200;
    const double low = values[outliers];
    const double high = values[values.size() - 1 - outliers];
    return rounded_outwards(low, high > low ? high : low + 1);
}

}  // namespace spume::render
