// How a scene is drawn. None of it touches the simulation.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "sim/scene/quantities.h"
#include "sim/shapes/shape.hpp"

namespace spume {

enum class Style { spheres, water, hidden };
enum class SolidColour { plain, pressure, max_pressure };
enum class Quantity {
    speed = speed_quantity,
    pressure = pressure_quantity,
    density = density_quantity,
    vorticity = vorticity_quantity,
    material = material_quantity,
    shear_rate = shear_rate_quantity,
    viscosity = viscosity_quantity,
    temperature = temperature_quantity,
};

// As users spell them, in the order of the enumerations.
inline constexpr std::array<std::string_view, 3> style_names{"spheres", "water", "hidden"};
inline constexpr std::array<std::string_view, 3> solid_colour_names{"plain", "pressure", "max_pressure"};
inline constexpr std::array<std::string_view, 8> quantity_names{
    "speed", "pressure", "density", "vorticity", "material", "shear_rate", "viscosity", "temperature"};

constexpr std::string_view name_of(Style style) {
    return style_names.at(static_cast<std::size_t>(style));
}

constexpr std::string_view name_of(Quantity quantity) {
    return quantity_names.at(static_cast<std::size_t>(quantity));
}

// What lies on the side that the normal points to is hidden.
struct ClipPlane {
    Vec3 point{0};
    Vec3 normal{0};

    bool operator==(const ClipPlane&) const = default;
};

// A 2D scene is seen flat, and has no angles.
struct CameraSettings {
    double azimuth = -60;       // degrees from the x axis towards the y axis, to where the camera stands
    double elevation = 22;      // degrees above the horizontal
    double field_of_view = 30;  // degrees, from the bottom of the picture to its top
    // Without these, the camera frames the scene.
    std::optional<Vec3> target;
    std::optional<double> distance;  // m

    bool operator==(const CameraSettings&) const = default;
};

struct ViewSettings {
    Style style = Style::spheres;
    Quantity color = Quantity::speed;
    std::optional<Interval> range;  // of the colours; without it, what the scene leads one to expect
    SolidColour solids = SolidColour::plain;
    std::optional<Interval> solids_range;  // without it, up to the highest so far
    std::optional<ClipPlane> clip;
    CameraSettings camera;

    bool operator==(const ViewSettings&) const = default;
};

}  // namespace spume
