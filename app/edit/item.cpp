#include "app/edit/item.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "sim/scene/probe_columns.hpp"
#include "sim/scene_file/save.hpp"
#include "sim/shapes/boxes.hpp"

namespace spume::edit {
namespace {

using geometry::centre_of, geometry::size_of, scene_file::Json;

// Null if it has none.
const Shape* shape_of(const Item& item, const Scene& scene) {
    if (item.list == Item::fluids)
        return scene.fluids[item.index].pool ? nullptr : &scene.fluids[item.index].sketch.shape;
    if (item.list == Item::solids)
        return scene.solids[item.index].terrain ? nullptr : &scene.solids[item.index].sketch.shape;
    const Probe& probe = scene.probes[item.index];
    return probe.kind == ProbeKind::volume ? &probe.sketch.shape : nullptr;
}

Vec3 vector_in(const Json& numbers) {
    Vec3 vector(0);
    for (int axis = 0; const Json& number : numbers) vector[axis++] = number.get<double>();
    return vector;
}

// Rewrites the keys of shapes and places, from one frame to another.
class Stretch {
  public:
    Stretch(const Box& from, const Box& to) : from_(centre_of(from)), to_(centre_of(to)) {
        for (int axis = 0; axis < 3; ++axis) {
            if (size_of(from)[axis] > 0) scale_[axis] = size_of(to)[axis] / size_of(from)[axis];
        }
    }

    void shapes(Json& owner) const {
        if (owner.contains("box")) points(owner["box"], {"min", "max"});
        if (owner.contains("sphere")) round(owner["sphere"], {"center"}, Vec3(0));
        if (owner.contains("cylinder")) {
            Json& cylinder = owner["cylinder"];
            round(cylinder, {"start", "end"},
                  glm::normalize(vector_in(cylinder["end"]) - vector_in(cylinder["start"])));
        }
        if (owner.contains("mesh")) {
            points(owner["mesh"], {"translate"});
            times(owner["mesh"]["scale"], across(Vec3(0)));
        }
        if (owner.contains("polygon"))
            std::ranges::for_each(owner["polygon"], [&](Json& vertex) { point(vertex); });
        if (owner.contains("without"))
            std::ranges::for_each(owner["without"], [&](Json& cutter) { shapes(cutter); });
    }

    void probe(Json& probe, const Gate& gate) const {
        points(probe, {"height", "elevation", "pressure", "velocity", "temperature", "to", "about"});
        if (probe.contains("volume")) shapes(probe["volume"]);
        if (!probe.contains("discharge")) return;
        Json& section = probe["discharge"];
        if (gate.is_round) return round(section, {"center"}, gate.axes()[2]);
        point(section["center"]);
        for (int side = 0; Json & length : section["size"])
            times(length, glm::length(scale_ * gate.axes()[side++]));
    }

    // The points that are given on a solid.
    void dependants(Json& document, std::size_t solid, const Scene& scene) const {
        Json& own = document["solids"][solid];
        if (own.contains("floating")) points(own["floating"], {"center_of_mass"});
        if (own.contains("motion") && own["motion"].contains("rotation"))
            points(own["motion"]["rotation"], {"center"});
        for (std::size_t index = 0; Json & keys : document["probes"]) {
            const Probe& each = scene.probes[index++];
            if (each.solid == solid) probe(keys, each.gate);
        }
        for (const char* list : {"inlets", "outlets"}) {
            for (Json& opening : document[list]) {
                if (opening.value("attached_to", "") == scene.solids[solid].name) point(opening["center"]);
            }
        }
        for (std::size_t index = 0; Json & keys : document["links"]) {
            const Link& link = scene.links[index++];
            for (Json& part : keys) {
                if (link.body == solid) points(part, {"point"});
                if (link.other == solid) points(part, {"anchor"});
            }
        }
    }

  private:
    void point(Json& numbers) const {
        const Vec3 moved = to_ + scale_ * (vector_in(numbers) - from_);
        for (int axis = 0; Json & number : numbers) number = tidy(moved[axis++]);
    }

    void points(Json& owner, std::initializer_list<const char*> keys) const {
        for (const char* key : keys) {
            if (owner.contains(key)) point(owner[key]);
        }
    }

    // The scale that differs most from 1, at right angles to an axis.
    double across(const Vec3& axis) const {
        const auto change = [&](int along) {
            return std::abs(axis[along]) > 0.9 ? -1 : std::abs(scale_[along] - 1);
        };
        return scale_[std::ranges::max({0, 1, 2}, {}, change)];
    }

    static void times(Json& number, double factor) {
        if (std::abs(factor - 1) > 1e-9)
            number = std::stod(fmt::format("{:.4g}", number.get<double>() * factor));
    }

    void round(Json& shape, std::initializer_list<const char*> keys, const Vec3& axis) const {
        points(shape, keys);
        times(shape["radius"], across(axis));
    }

    Vec3 from_;
    Vec3 to_;
    Vec3 scale_{1};
};

// Only what has changed is set, so that the scene gains no defaults.
void add_differences(const Json& before, const Json& after, const std::string& key,
                     Assignments& assignments) {
    if (before == after) return;
    if (!after.is_object() && !(after.is_array() && after[0].is_object()))
        return assignments.push_back(key + '=' + after.dump());
    for (const auto& [name, part] : after.items())
        add_differences(before.at(Json::json_pointer() / name), part, scene_file::extend_path(key, name),
                        assignments);
}

bool is_of(const Spectrum& spectrum, const Probe& probe, const Scene& scene) {
    return spectrum.probe == probe.name ||
           std::ranges::count(probe_columns(probe, scene.dimensions), spectrum.probe) > 0;
}

}  // namespace

std::string Item::key() const {
    return fmt::format("{}.{}", list_names.at(list), index);
}

std::vector<Item> items_of(const Scene& scene) {
    std::vector<Item> items;
    for (const auto& [list, count] : {std::pair(Item::fluids, scene.fluids.size()),
                                      {Item::solids, scene.solids.size()},
                                      {Item::probes, scene.probes.size()}}) {
        for (std::size_t index = 0; index < count; ++index) items.push_back({list, index});
    }
    return items;
}

std::string name_of(const Item& item, const Scene& scene) {
    if (item.list == Item::fluids) return scene.materials[scene.fluids[item.index].material].name;
    return item.list == Item::solids ? scene.solids[item.index].name : scene.probes[item.index].name;
}

std::optional<Box> frame_of(const Item& item, const Scene& scene) {
    if (const Shape* shape = shape_of(item, scene)) return bounds(*shape, scene.dimensions);
    if (item.list != Item::probes) return std::nullopt;
    const Probe& probe = scene.probes[item.index];
    if (probe.kind == ProbeKind::discharge) return probe.gate.bounds();
    if (!probe.has_place()) return std::nullopt;
    return bounds(std::array{probe.vector, probe.to.value_or(probe.vector)});
}

bool moves_along(int axis, const Item& item, const Scene& scene) {
    return axis <
           scene.dimensions - (item.list == Item::probes && scene.probes[item.index].is_column() ? 1 : 0);
}

Box dragged(const Item& item, const Scene& scene, int axis, int side, double distance) {
    Box box = frame_of(item, scene).value_or(Box{});
    const Vec3 size = size_of(box);
    if (side != 0)
        distance = side * std::max(side * distance, std::min(scene.spacing, size[axis]) - size[axis]);
    if (side <= 0) box.min[axis] += distance;
    if (side >= 0) box.max[axis] += distance;
    const Shape* shape = shape_of(item, scene);
    if (side == 0 || shape == nullptr || std::holds_alternative<Box>(*shape) ||
        std::holds_alternative<Polygon>(*shape))
        return box;

    const auto* cylinder = std::get_if<Cylinder>(shape);
    const Vec3 along =
        cylinder != nullptr ? glm::abs(glm::normalize(cylinder->end - cylinder->start)) : Vec3(0);
    for (int other = 0; other < scene.dimensions && along[axis] < 0.9; ++other) {
        if (other == axis || along[other] >= 0.9) continue;
        const double growth = size[other] * side * distance / size[axis];
        // It keeps standing on what it stands on.
        box.min[other] -= other == scene.up_axis() ? 0 : growth / 2;
        box.max[other] += other == scene.up_axis() ? growth : growth / 2;
    }
    return box;
}

Assignments fitted_to(const Box& frame, const Item& item, const Scene& scene) {
    const Json before = scene_to_json(scene);
    Json after = before;
    Json& own = after[list_names.at(item.list)][item.index];
    const Stretch stretch(frame_of(item, scene).value_or(frame), frame);
    item.list == Item::probes ? stretch.probe(own, scene.probes[item.index].gate) : stretch.shapes(own);
    if (item.list == Item::solids) stretch.dependants(after, item.index, scene);
    Assignments assignments;
    add_differences(before, after, "", assignments);
    // What was left out follows by itself.
    std::erase_if(assignments, [&](const std::string& assignment) {
        return std::ranges::any_of(scene.derived,
                                   [&](const std::string& key) { return assignment.starts_with(key + '='); });
    });
    return assignments;
}

Assignments removal_of(const Item& item, const Scene& scene) {
    const auto goes = [&](const Probe& probe) {
        return item.list == Item::probes ? &probe == &scene.probes[item.index]
                                         : item.list == Item::solids && probe.solid == item.index;
    };
    Assignments assignments;
    for (std::size_t index = scene.spectra.size(); index-- > 0;) {
        if (std::ranges::any_of(scene.probes, [&](const Probe& probe) {
                return goes(probe) && is_of(scene.spectra[index], probe, scene);
            }))
            assignments.push_back(fmt::format("spectra.{}=null", index));
    }
    for (std::size_t index = scene.probes.size(); index-- > 0;) {
        if (goes(scene.probes[index])) assignments.push_back(fmt::format("probes.{}=null", index));
    }
    // A solid that has no name of its own goes by its place.
    for (std::size_t later = item.index + 1; item.list == Item::solids && later < scene.solids.size();
         ++later) {
        if (scene.solids[later].name == default_solid_name(later))
            assignments.push_back(fmt::format("solids.{}.name={}", later, scene.solids[later].name));
    }
    if (item.list != Item::probes) assignments.push_back(item.key() + "=null");
    return assignments;
}

Assignments renaming_of(const Item& item, const std::string& name, const Scene& scene) {
    const std::string quoted = Json(name).dump(-1, ' ', false, Json::error_handler_t::replace);
    Assignments assignments{item.key() + ".name=" + quoted};
    const Json document = scene_to_json(scene);
    const auto follow = [&](const char* list, std::initializer_list<const char*> keys) {
        for (std::size_t index = 0; index < document[list].size(); ++index) {
            for (const char* key : keys) {
                if (document[list][index].value(key, Json()) == name_of(item, scene))
                    assignments.push_back(fmt::format("{}.{}.{}={}", list, index, key, quoted));
            }
        }
    };
    if (item.list == Item::probes) follow("spectra", {"probe"});
    for (const char* list : {"probes", "links", "inlets", "outlets"}) {
        if (item.list == Item::solids)
            follow(list, {"force", "max_pressure", "pose", "attached_to", "body", "to"});
    }
    return assignments;
}

double tidy(double value) {
    return std::round(value * 1e9) / 1e9 + 0.0;
}

std::string text_of(const Vec3& point, int dimensions) {
    std::vector<double> parts(dimensions);
    for (int axis = 0; axis < dimensions; ++axis) parts[axis] = tidy(point[axis]);
    return fmt::format("[{}]", fmt::join(parts, ", "));
}

}  // namespace spume::edit
