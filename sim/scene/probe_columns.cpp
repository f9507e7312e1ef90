#include "sim/scene/probe_columns.hpp"

namespace spume {

std::vector<std::string> probe_columns(const Probe& probe, int dimensions) {
    if (probe.kind != ProbeKind::velocity) return {probe.name};
    std::vector<std::string> columns{probe.name + "_x", probe.name + "_y"};
    if (dimensions == 3) columns.push_back(probe.name + "_z");
    return columns;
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
    for (std::size_t index = 0; const Probe& probe : scene.probes) {
        for (const std::string& column : probe_columns(probe, scene.dimensions)) {
            if (column == spectrum.probe) return {index};
            if (probe.name == spectrum.probe) chosen.push_back(index);
            ++index;
        }
    }
    return chosen;
}

}  // namespace spume
