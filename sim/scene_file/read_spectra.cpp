#include "sim/scene_file/read_spectra.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/core/limits.hpp"
#include "sim/files/run_files.hpp"
#include "sim/scene/probe_columns.hpp"
#include "sim/scene_file/defaults.hpp"
#include "sim/scene_file/keys.hpp"
#include "sim/scene_file/read_shape.hpp"

namespace spume::scene_file {
namespace {

std::string read_name(const Entry& entry, const Scene& scene) {
    const std::string& name = entry.text();
    if (!run_files::is_spectrum_name(name))
        entry.fail(fmt::format("this names a file, so leave out all of {}", run_files::not_in_names));
    // Some file systems take no note of letter case.
    for (const Spectrum& other : scene.spectra) {
        if (equal_but_for_case(other.name, name))
            entry.fail(fmt::format("another spectrum is named '{}'; rename one", other.name));
    }
    return name;
}

void refuse_keys(const Entry& entry, const Names& keys, std::string_view kind) {
    for (const std::string_view key : keys) {
        if (const auto given = entry.find(key))
            given->fail(fmt::format("this is for a spectrum of a {}; remove it", kind));
    }
}

Box read_region(const Entry& entry, const Scene& scene) {
    const Box box = read_box(entry, scene.dimensions);
    const Box& domain = scene.domain;
    for (int axis = 0; axis < scene.dimensions; ++axis) {
        const bool misses = box.min[axis] >= domain.max[axis] || box.max[axis] <= domain.min[axis];
        const bool juts_out = box.min[axis] < domain.min[axis] || box.max[axis] > domain.max[axis];
        if (!misses && !(scene.periodic[axis] && juts_out)) continue;
        entry.fail_as_a_whole(
            fmt::format("keep it within the domain, which in {} reaches from {:g} to {:g} m",
                        axis_names.at(axis), domain.min[axis], domain.max[axis]));
    }
    return box;
}

void read_field(const Entry& entry, const Scene& scene, Spectrum& spectrum) {
    refuse_keys(entry, {"window", "hop"}, "probe");
    const auto box = entry.find("box");
    spectrum.box = box ? read_region(*box, scene) : scene.domain;
    spectrum.grid = default_spectrum_grid(scene, spectrum.box);
    if (const auto grid = entry.find("grid")) {
        spectrum.grid = static_cast<int>(grid->number());
        const Vec3 nodes = spectrum.nodes();
        if (const double count = nodes.x * nodes.y * nodes.z; count > scene_limits::grid_nodes) {
            grid->fail(
                fmt::format("gives {:.3g} nodes, and the limit is {:.3g}; lower it, or give a smaller box",
                            count, scene_limits::grid_nodes));
        }
    }
    spectrum.every = scene.output.frames_every > 0 ? scene.output.frames_every : default_frames_every(scene);
    if (const auto every = entry.find("every")) {
        spectrum.every = every->number();
        if (const double least = scene.time.end / scene_limits::frames; spectrum.every < least)
            every->fail(
                fmt::format("gives more than {:.0f} spectra; give at least {}", scene_limits::frames, least));
    }
}

void read_probe(const Entry& entry, const Scene& scene, Spectrum& spectrum) {
    refuse_keys(entry, {"grid", "every", "box"}, "field");
    const Entry probe = entry.at("probe");
    if (scene.probes.empty()) probe.fail("the scene has no probes; add one under `probes`");
    if (scene.output.probes_every == 0)
        probe.fail("output.probes_every is 0, which turns probes off; give an interval");
    const std::vector<std::string> columns = probe_columns(scene);
    Names names(columns.begin(), columns.end());
    for (const Probe& each : scene.probes) {
        if (each.kind == ProbeKind::velocity) names.push_back(each.name);
    }
    spectrum.probe = names.at(probe.choice(names));
    if (const auto window = entry.find("window"))
        spectrum.framing.window = static_cast<std::size_t>(window->number());
    if (const auto hop = entry.find("hop")) spectrum.framing.hop = static_cast<std::size_t>(hop->number());
}

}  // namespace

void read_spectra(const Entry& root, Scene& scene) {
    for (const Entry& entry : root.children_of("spectra")) {
        Spectrum spectrum{.where = entry.where(), .name = read_name(entry.at("name"), scene)};
        entry.read("window_function", spectrum.framing.function, window_names);
        entry.find("field") ? read_field(entry, scene, spectrum) : read_probe(entry, scene, spectrum);
        scene.spectra.push_back(std::move(spectrum));
    }
}

}  // namespace spume::scene_file
