// The parts of a scene that the viewer edits. An edit is a few assignments, as for --set, so the scene's own
// reader checks it.
#pragma once

#include <string>
#include <vector>

#include "sim/scene/scene.hpp"

namespace spume::edit {

using Assignments = std::vector<std::string>;

struct Item {
    enum List { fluids, solids, probes } list = solids;
    std::size_t index = 0;

    // solids.2
    std::string key() const;
    bool operator==(const Item&) const = default;
};

inline constexpr std::array<const char*, 3> list_names{"fluids", "solids", "probes"};

std::vector<Item> items_of(const Scene& scene);
std::string name_of(const Item& item, const Scene& scene);

// As drawn, and before a box is turned. None if it cannot be moved: a pool, a terrain, or a probe with no
// place.
std::optional<Box> frame_of(const Item& item, const Scene& scene);
bool moves_along(int axis, const Item& item, const Scene& scene);

// The frame once its face on `side`, -1 or 1, has moved along an axis. What is round stays so, and a mesh
// keeps its proportions. With a side of 0, all of it moves.
Box dragged(const Item& item, const Scene& scene, int axis, int side, double distance);

// Takes the item from its frame to that one.
Assignments fitted_to(const Box& frame, const Item& item, const Scene& scene);

// With the probes and the spectra that would be left with nothing to read.
Assignments removal_of(const Item& item, const Scene& scene);
// What refers to it follows.
Assignments renaming_of(const Item& item, const std::string& name, const Scene& scene);

// Without the noise of arithmetic.
double tidy(double value);
std::string text_of(const Vec3& point, int dimensions);

}  // namespace spume::edit
