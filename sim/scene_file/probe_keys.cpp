#include <fmt/ranges.h>

#include "sim/scene/probe_columns.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

Type link_by_name(std::size_t& index, const Scene& scene) {
    Type type{.kind = Kind::name, .write = [&] { return Json(scene.links.at(index).name); }};
    type.read = [&](const Entry& name) {
        if (scene.links.empty()) name.fail("the scene has no links; add one of this name");
        Names names;
        for (const Link& link : scene.links) names.push_back(link.name);
        index = name.choice(names);
    };
    return type;
}

Type measured_keys(Signal& measured, Probe& probe, const Context& context) {
    const Key against{"against", text(probe.measured_column, Kind::text), "",
                      "Which of the probe's columns it is compared with.", by_default("the only one")};
    return table_keys(measured, context, false, {against});
}

void complete_measured(const Entry& entry, Probe& probe, const std::vector<std::string>& columns) {
    const auto against = entry.find("against");
    if (!against && columns.size() > 1)
        entry.fail(fmt::format("the probe has several columns; add `against`, with one of {}",
                               fmt::join(columns, ", ")));
    probe.measured_column = columns.at(against ? against->choice(Names(columns.begin(), columns.end())) : 0);
}

void check_keys_apply(const Entry& entry, const Probe& probe, const Scene& scene) {
    const auto check = [&](std::string_view key, bool applies, std::string_view to_whom) {
        if (!applies && entry.find(key))
            entry.at(key).fail(fmt::format("only {} takes it; remove it", to_whom));
    };
    const bool is_volume = probe.kind == ProbeKind::volume;
    check("to", probe.has_place(), "a probe at a point or on a vertical line");
    check("about", probe.kind == ProbeKind::force, "a force probe");
    check("material", probe.kind == ProbeKind::elevation || is_volume, "an elevation or a volume");
    if (probe.to.has_value() != (probe.count > 1))
        entry.fail("a line of points needs both `to`, its last point, and `count`; add the other");
    if (probe.material && std::ranges::count(scene.used_materials(), *probe.material) == 0)
        entry.at("material").fail("no fluid or inlet is of this material; name one that is in the scene");
}

// The end of a line has as many coordinates as its start.
Type line_end(Probe& probe, int dimensions) {
    Type type{.kind = Kind::list,
              .count = static_cast<std::size_t>(dimensions),
              .items = {coordinate(prototype<double>())}};
    const auto whole = [&probe, dimensions] {
        return maybe(probe.to, point, dimensions - (probe.is_column() ? 1 : 0));
    };
    type.read = [whole](const Entry& entry) {
        if ((entry.kind() == Node::Kind::scalar ? 1 : entry.children().size()) != whole().count)
            entry.fail(fmt::format("give as many coordinates as the line's first point has, which is {}",
                                   whole().count));
        read_value(entry, whole());
    };
    type.write = [whole] { return write_value(whole()); };
    type.takes_lone_item = dimensions == 2;
    return type;
}

Type volume_keys(Probe& probe, Context& context) {
    return section(shape_rows(probe.sketch, context), [&](const Entry& entry) {
        probe.shape = complete_shape(entry, probe.sketch, context.scene);
        if (volume(probe.shape, context.scene.dimensions) == 0)
            entry.fail("an open mesh holds no volume; close it");
    });
}

void complete_probe(const Entry& entry, Probe& probe, Context& context) {
    check_keys_apply(entry, probe, context.scene);
    const std::vector<std::string> columns = probe_columns(probe, context.scene.dimensions);
    if (probe.measured) complete_measured(entry.at("measured"), probe, columns);
    if (std::ranges::count(context.scene.probes, probe.name, &Probe::name) > 0)
        entry.at("name").fail(fmt::format("another probe is named '{}'; rename one", probe.name));
    for (const std::string& column : columns) {
        if (context.columns.insert(column).second) continue;
        entry.at("name").fail(fmt::format("probes.csv already has a column '{}'; rename the probe", column));
    }
    if (context.columns.size() > scene_limits::probe_columns + 1)
        entry.fail(
            fmt::format("the probes have too many columns; keep to {} in all", scene_limits::probe_columns));
}

}  // namespace

Type probe_keys(Probe& probe, Context& context) {
    using enum ProbeKind;
    const Scene& scene = context.scene;
    // The key that is given decides the probe's kind.
    const auto of_kind = [&](ProbeKind kind, const Type& type) {
        return only_if(probe.kind == kind,
                       then(type, [&probe, kind](const Entry& /*entry*/) { probe.kind = kind; }));
    };
    const Type place = point(probe.vector, scene.dimensions);
    const Type heading = direction(probe.vector, scene.dimensions,
                                   "the direction is zero; point it the way that the fluid advances");
    const Type gate = section(gate_rows(probe.gate, scene.dimensions),
                              [&](const Entry& entry) { complete_gate(entry, probe.gate, scene); });
    const Type solid = maybe(probe.solid, solid_by_name, std::ref(scene));
    Type carrier = only_if(probe.reads_fluid(), solid);
    carrier.read = [&probe, solid](const Entry& name) {
        if (!probe.has_place() && probe.kind != ProbeKind::volume)
            name.fail("only a point, a vertical line or a volume has a place to attach; remove it");
        read_value(name, solid);
    };
    const Keys keys{
        {"name", text(probe.name, Kind::name), "", "Heads its columns in `probes.csv`.", required},
        {"height", of_kind(height, point(probe.vector, scene.dimensions - 1)), "m",
         "The fluid's depth on this vertical line. In 2D, give `[x]` or `x`.", one_of},
        {"elevation", of_kind(elevation, point(probe.vector, scene.dimensions - 1)), "m",
         "Where the surface stands on this vertical line, as a coordinate. Empty when dry.", one_of},
        {"pressure", of_kind(pressure, place), "Pa", "The gauge pressure at this point. 0 when dry.", one_of},
        {"velocity", of_kind(velocity, place), "m/s", "The velocity at this point. Empty when dry.", one_of},
        {"temperature", of_kind(temperature, place), "K", "The temperature at this point. Empty when dry.",
         one_of},
        {"front", of_kind(front, heading), "m",
         "How far the fluid reaches in this direction, which is not zero.", one_of},
        {"discharge", of_kind(discharge, gate), "m³/s; in 2D, m²/s",
         "The flow through a rectangle or a disc.", one_of},
        {"volume", of_kind(ProbeKind::volume, volume_keys(probe, context)), "m³; in 2D, m²",
         "The fluid inside a shape, as in `{box: {min, max}}`.", one_of},
        {"force", of_kind(force, solid), "N, N m", "The fluid's force and torque on the solid of this name.",
         one_of},
        {"max_pressure", of_kind(max_pressure, solid), "Pa",
         "The highest pressure anywhere on the solid of this name.", one_of},
        {"pose", of_kind(pose, solid), "m, degrees", "The place and the turn of the solid of this name.",
         one_of},
        {"link", of_kind(link, link_by_name(probe.link, scene)), "N; m or degrees; W",
         "The force, the position and the power of the link of this name.", one_of},
        {"to", line_end(probe, scene.dimensions), "m",
         "Makes a line of points, from the probe's own to this one."},
        {"count", only_if(probe.count > 1, integer(probe.count, 2, scene_limits::items)), "",
         "Of those points. Their names are `NAME_0` and onward.", by_default("none")},
        {"about", maybe(probe.about, point, scene.dimensions), "m",
         "The point of the solid, as drawn, that a force's torque is taken about.",
         by_default("the centre of mass")},
        {"material", maybe(probe.material, material_by_name, std::ref(scene)), "",
         "The one fluid that an elevation or a volume is of.", by_default("all but gases")},
        {"attached_to", carrier, "", "The solid that the probe moves with."},
        {"measured", maybe(probe.measured, measured_keys, std::ref(probe), std::ref(context)), "",
         "A series that the report compares it with."},
    };
    return section(keys, [&](const Entry& entry) { complete_probe(entry, probe, context); });
}

}  // namespace spume::scene_file
