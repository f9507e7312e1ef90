// The fluid as a picture needs it.
#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <span>

#include "sim/geometry/frame.hpp"
#include "sim/scene/pose.hpp"
#include "sim/scene/view.hpp"

namespace spume {

struct CloudRequest {
    Quantity quantity = Quantity::speed;
    std::optional<std::uint32_t> watched;  // a particle's id
    bool has_wall_loads = false;

    bool operator==(const CloudRequest&) const = default;
};

// One particle, in the scene's coordinates and SI units.
struct ParticleReading {
    std::uint32_t id = 0;
    Vec3 position{0};
    Vec3 velocity{0};
    double pressure = 0;
    double density = 0;
    std::optional<double> temperature{};
};

// Its arrays belong to whatever made it, and last until that makes the next.
struct Cloud {
    double time = 0;
    Quantity quantity = Quantity::speed;
    Vec3 origin{0};
    std::span<const glm::vec4> dots;  // the position relative to the origin; w: the quantity, in SI units
    std::span<const std::uint32_t> ids;
    std::optional<ParticleReading> watched;       // none if it was lost
    std::vector<Pose> poses;                      // of each solid; without them, all are as drawn
    std::vector<Vec3> line_nodes;                 // of every line in turn; without them, all are straight
    std::shared_ptr<const SolidsFrame> solids{};  // with their loads, if those were asked for
};

inline CloudRequest request_for(const ViewSettings& view) {
    return {view.style == Style::spheres ? view.color : Quantity::speed, std::nullopt,
            view.solids != SolidColour::plain};
}

}  // namespace spume
