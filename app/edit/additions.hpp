// What the viewer can add to a scene. `stage` is the part of it where things happen.
#pragma once

#include <filesystem>

#include "app/edit/item.hpp"

namespace spume::edit {

// The text of a tank with a block of water.
std::string new_scene(int dimensions);

enum class Primitive { water, box, sphere, cylinder };

// These two stand on the middle of the stage's floor, but water falls there.
Assignments new_primitive(Primitive primitive, const Box& stage, const Scene& scene);
// Its unit is the first of m, mm, cm and inches in which it fits. One that already lies on the stage stays
// there.
Assignments new_mesh(const std::filesystem::path& file, const Box& stage, const Scene& scene);
bool is_mesh_file(const std::filesystem::path& file);

Assignments new_gauge(const Vec3& point, const Scene& scene);
// The point is as that solid is drawn.
Assignments new_sensor(const Vec3& point, std::optional<std::size_t> solid, const Scene& scene);
// Across the whole stage.
Assignments new_section(const Vec3& point, int axis, const Box& stage, const Scene& scene);
// Its force, and its highest pressure.
Assignments new_load_probes(std::size_t solid, const Scene& scene);

}  // namespace spume::edit
