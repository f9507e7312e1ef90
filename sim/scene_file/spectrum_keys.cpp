#include "sim/files/run_files.hpp"
#include "sim/scene/probe_columns.hpp"
#include "sim/scene_file/defaults.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

void check_spectrum_name(const Entry& entry, const Scene& scene) {
    const std::string& name = entry.text();
    if (!run_files::is_spectrum_name(name))
        entry.fail(fmt::format("this names a file, so leave out all of {}", run_files::not_in_names));
    // Some file systems take no note of letter case.
    for (const Spectrum& other : scene.spectra) {
        if (equal_but_for_case(other.name, name))
            entry.fail(fmt::format("another spectrum is named '{}'; rename one", other.name));
    }
}

void refuse_keys(const Entry& entry, const Names& keys, std::string_view kind) {
    for (const std::string_view key : keys) {
        if (const auto given = entry.find(key))
            given->fail(fmt::format("this is for a spectrum of a {}; remove it", kind));
    }
}

void check_region(const Entry& entry, const Box& box, const Scene& scene) {
    check_box(entry, box, scene.dimensions);
    const Box& domain = scene.domain;
    for (int axis = 0; axis < scene.dimensions; ++axis) {
        const bool misses = box.min[axis] >= domain.max[axis] || box.max[axis] <= domain.min[axis];
        const bool juts_out = box.min[axis] < domain.min[axis] || box.max[axis] > domain.max[axis];
        if (!misses && !(scene.periodic[axis] && juts_out)) continue;
        entry.fail_as_a_whole(
            fmt::format("keep it within the domain, which in {} reaches from {:g} to {:g} m",
                        axis_names.at(axis), domain.min[axis], domain.max[axis]));
    }
}

void complete_field_spectrum(const Entry& entry, Spectrum& spectrum, const Scene& scene) {
    refuse_keys(entry, {"window", "hop"}, "probe");
    if (const auto box = entry.find("box")) {
        check_region(*box, spectrum.box, scene);
    } else {
        spectrum.box = scene.domain;
    }
    if (!entry.find("grid")) {
        spectrum.grid = default_spectrum_grid(scene, spectrum.box);
    } else if (const Vec3 nodes = spectrum.nodes(); nodes.x * nodes.y * nodes.z > scene_limits::grid_nodes) {
        entry.at("grid").fail(
            fmt::format("gives {:.3g} nodes, and the limit is {:.3g}; lower it, or give a smaller box",
                        nodes.x * nodes.y * nodes.z, scene_limits::grid_nodes));
    }
    if (!entry.find("every")) {
        spectrum.every =
            scene.output.frames_every > 0 ? scene.output.frames_every : default_frames_every(scene);
    } else if (const double least = scene.time.end / scene_limits::frames; spectrum.every < least) {
        entry.at("every").fail(
            fmt::format("gives more than {:.0f} spectra; give at least {}", scene_limits::frames, least));
    }
}

void check_probe_spectrum(const Entry& entry, const Scene& scene) {
    refuse_keys(entry, {"grid", "every", "box"}, "field");
    const Entry probe = entry.at("probe");
    if (scene.probes.empty()) probe.fail("the scene has no probes; add one under `probes`");
    if (scene.output.probes_every == 0)
        probe.fail("output.probes_every is 0, which turns probes off; give an interval");
    const std::vector<std::string> columns = probe_columns(scene);
    Names names(columns.begin(), columns.end());
    const std::vector<Probe> points = single_probes(scene);
    for (const Probe& each : points) {
        if (each.kind == ProbeKind::velocity) names.push_back(each.name);
    }
    probe.choice(names);
}

}  // namespace

Type spectrum_keys(Spectrum& spectrum, const Scene& scene) {
    const bool of_field = spectrum.is_of_field();
    const Type field{.kind = Kind::choice, .choices = {"velocity"}, .write = [] { return Json("velocity"); }};
    const Type name =
        then(text(spectrum.name, Kind::name), [&](const Entry& entry) { check_spectrum_name(entry, scene); });
    const auto samples = [](std::size_t& count, double least) {
        return integer(count, least, scene_limits::probe_rows);
    };
    FramingRequest& framing = spectrum.framing;
    return section({
        {"name", name, "", "Names its files.", required},
        {"field", only_if(of_field, field), "", "Makes it the energy spectrum of the flow.", one_of},
        {"probe", only_if(!of_field, text(spectrum.probe, Kind::name)), "",
         "Makes it the spectrum of this column of `probes.csv`, or of this vector probe.", one_of},
        {"grid", only_if(of_field, integer(spectrum.grid, 4, 16384)), "",
         "A field's nodes along the longest side of its box.",
         derived("a node for each spacing, up to 256 (2048 in 2D)")},
        {"every", only_if(of_field, duration(spectrum.every)), "s",
         "Simulated time between a field's spectra.", derived("`output.frames_every`")},
        {"box", only_if(of_field, box_keys(spectrum.box, scene.dimensions)), "", "A field's region.",
         derived("the domain")},
        {"window", maybe(framing.window, samples, double{FramingRequest::shortest_window}), "",
         "A probe's samples in a frame.", by_default("from the length")},
        {"hop", maybe(framing.hop, samples, 1), "", "A probe's samples from one frame to the next.",
         by_default("from the length")},
        {"window_function", choice(framing.function, window_names), "",
         "Tapers the data before the transform."},
    });
}

void complete_spectrum(const Entry& entry, Spectrum& spectrum, const Scene& scene) {
    spectrum.is_of_field() ? complete_field_spectrum(entry, spectrum, scene)
                           : check_probe_spectrum(entry, scene);
}

}  // namespace spume::scene_file
