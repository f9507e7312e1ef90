#include "sim/scene/probe_columns.hpp"

#include <array>
#include <utility>

namespace spume {

std::vector<Probe> single_probes(const Probe& probe) {
    std::vector<Probe> points(probe.count, probe);
    for (int index = 0; probe.to && index < probe.count; ++index) {
        Probe& point = points[index];
        point.name += '_' + std::to_string(index);
        point.vector = glm::mix(probe.vector, *probe.to, index / (probe.count - 1.0));
        point.to.reset();
        point.count = 1;
    }
    return points;
}

std::vector<Probe> single_probes(const Scene& scene) {
    std::vector<Probe> all;
    for (const Probe& probe : scene.probes) std::ranges::copy(single_probes(probe), std::back_inserter(all));
    return all;
}

std::vector<std::string> probe_columns(const Probe& probe, int dimensions) {
    if (probe.to) return probe_columns(Scene{.dimensions = dimensions, .probes = single_probes(probe)});
    if ((probe.reads_fluid() && probe.kind != ProbeKind::velocity) || probe.kind == ProbeKind::max_pressure)
        return {probe.name};
    if (probe.kind == ProbeKind::link)
        return {probe.name + "_force", probe.name + "_position", probe.name + "_power"};
    std::vector<std::string> columns{"_x", "_y", "_z"};
    columns.resize(dimensions);
    const auto add = [&](const char* in_2d, std::initializer_list<std::string> in_3d) {
        dimensions == 2 ? columns.insert(columns.end(), in_2d) : columns.insert(columns.end(), in_3d);
    };
    if (probe.kind == ProbeKind::force) add("_torque", {"_torque_x", "_torque_y", "_torque_z"});
    if (probe.kind == ProbeKind::pose) add("_angle", {"_roll", "_pitch", "_yaw"});
    for (std::string& column : columns) column.insert(0, probe.name);
    return columns;
}

bool is_mean(const Probe& probe, std::size_t column) {
    return probe.kind == ProbeKind::force || (probe.kind == ProbeKind::link && column != 1);
}

bool has_true_zero(const Probe& probe) {
    using enum ProbeKind;
    return probe.kind != elevation && probe.kind != front && probe.kind != pose && probe.kind != temperature;
}

std::string quantity_of(const Probe& probe, std::size_t column, const Scene& scene) {
    const bool is_flat = scene.dimensions == 2;
    ProbeKind kind = probe.kind;
    bool is_angular = !probe.reads_fluid() && std::cmp_greater_equal(column, scene.dimensions);
    if (kind == ProbeKind::link) {
        if (column == 2) return is_flat ? "Power (W/m)" : "Power (W)";
        const Link& link = scene.links[probe.link];
        kind = column == 0 ? ProbeKind::force : ProbeKind::pose;
        is_angular = column == 1 && link.is_joint() && link.kind != LinkKind::slider;
    }
    if (is_angular && kind == ProbeKind::pose) return "Angle (°)";
    if (is_angular) return is_flat ? "Torque (N m/m)" : "Torque (N m)";
    const std::array quantities{"Height (m)",
                                "Elevation (m)",
                                "Pressure (Pa)",
                                "Velocity (m/s)",
                                "Temperature (K)",
                                "Front (m)",
                                is_flat ? "Discharge (m²/s)" : "Discharge (m³/s)",
                                is_flat ? "Volume (m²)" : "Volume (m³)",
                                is_flat ? "Force (N/m)" : "Force (N)",
                                "Highest pressure (Pa)",
                                "Position (m)"};
    return quantities.at(static_cast<std::size_t>(kind));
}

std::vector<std::string> probe_columns(const Scene& scene) {
    std::vector<std::string> columns;
    for (const Probe& probe : scene.probes) {
        for (std::string& column : probe_columns(probe, scene.dimensions))
            columns.push_back(std::move(column));
    }
    return columns;
}

std::vector<std::size_t> columns_of(const Spectrum& spectrum, const Scene& scene) {
    std::vector<std::size_t> chosen;
    for (std::size_t index = 0; const Probe& probe : single_probes(scene)) {
        for (const std::string& column : probe_columns(probe, scene.dimensions)) {
            if (column == spectrum.probe) return {index};
            if (probe.name == spectrum.probe && std::ssize(chosen) < scene.dimensions)
                chosen.push_back(index);
            ++index;
        }
    }
    return chosen;
}

}  // namespace spume
