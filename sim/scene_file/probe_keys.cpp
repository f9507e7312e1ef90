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

void complete_probe(const Entry& entry, Probe& probe, Context& context) {
    const std::vector<std::string> columns = probe_columns(probe, context.scene.dimensions);
    if (probe.measured) complete_measured(entry.at("measured"), probe, columns);
    if (std::ranges::count(context.scene.probes, probe.name, &Probe::name) > 0)
        entry.at("name").fail(fmt::format("another probe is named '{}'; rename one", probe.name));
    for (const std::string& column : columns) {
        if (context.columns.insert(column).second) continue;
        entry.at("name").fail(fmt::format("probes.csv already has a column '{}'; rename the probe", column));
    }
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
        if (!probe.has_place())
            name.fail(
                "only a height, pressure, velocity or temperature probe has a place to attach; remove it");
        read_value(name, solid);
    };
    const Keys keys{
        {"name", text(probe.name, Kind::name), "", "Heads its columns in `probes.csv`.", required},
        {"height", of_kind(height, point(probe.vector, scene.dimensions - 1)), "m",
         "The fluid's depth on this vertical line. In 2D, give `[x]` or `x`.", one_of},
        {"pressure", of_kind(pressure, place), "Pa", "The gauge pressure at this point. 0 when dry.", one_of},
        {"velocity", of_kind(velocity, place), "m/s", "The velocity at this point. Empty when dry.", one_of},
        {"temperature", of_kind(temperature, place), "K", "The temperature at this point. Empty when dry.",
         one_of},
        {"front", of_kind(front, heading), "m",
         "How far the fluid reaches in this direction, which is not zero.", one_of},
        {"discharge", of_kind(discharge, gate), "m³/s; in 2D, m²/s",
         "The flow through a rectangle or a disc.", one_of},
        {"force", of_kind(force, solid), "N, N m", "The fluid's force and torque on the solid of this name.",
         one_of},
        {"pose", of_kind(pose, solid), "m, degrees", "The place and the turn of the solid of this name.",
         one_of},
        {"link", of_kind(link, link_by_name(probe.link, scene)), "N; m or degrees; W",
         "The force, the position and the power of the link of this name.", one_of},
        {"attached_to", carrier, "", "The solid that the probe moves with."},
        {"measured", maybe(probe.measured, measured_keys, std::ref(probe), std::ref(context)), "",
         "A series that the report compares it with."},
    };
    return section(keys, [&](const Entry& entry) { complete_probe(entry, probe, context); });
}

}  // namespace spume::scene_file
