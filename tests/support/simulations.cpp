#include "tests/support/simulations.hpp"

#include <fmt/format.h>

#include <limits>
#include <map>

#include "sim/scene_file/load.hpp"

namespace spume::testing {

Scene scene_from(const std::string& yaml, std::vector<std::string> overrides) {
    overrides.insert(overrides.begin(), "time.end=1");
    return parse_scene(yaml, "test.yaml", overrides);
}

Scene dry_scene(const std::vector<std::string>& solids, const std::string& gravity,
                const std::vector<std::string>& more) {
    std::vector<std::string> settings{"gravity=" + gravity};
    for (const std::string& solid : solids)
        settings.push_back(fmt::format("solids.{}={{{}}}", settings.size(), solid));
    settings.insert(settings.end(), more.begin(), more.end());
    return scene_from(R"(
        spacing: 0.05
        solver: {sound_speed: 20}
        domain: {min: [-1, -0.6, -0.6], max: [1, 0.6, 1]}
        fluids: [box: {min: [-0.8, 0.35, 0.7], max: [-0.75, 0.4, 0.75]}]
        solids: [{box: {min: [-0.8, 0.35, 0.7], max: [-0.75, 0.4, 0.75]}, container: true}])",
                      settings);
}

Simulation simulate(const Scene& scene, Backend& backend) {
    return {scene, build_geometry(scene), backend};
}

std::vector<FluidParticle> fluid_of(Simulation& simulation) {
    const Frame frame = simulation.snapshot()->decode();
    std::map<std::uint32_t, std::size_t> places;
    for (std::size_t place = 0; place < frame.id.size(); ++place) places[frame.id[place]] = place;
    EXPECT_EQ(places.size(), simulation.particles()) << "two particles share an id";

    const std::span<const double> temperature = frame.array("temperature");
    std::vector<FluidParticle> fluid;
    fluid.reserve(places.size());
    for (const auto& [id, place] : places) {
        fluid.push_back({frame.position[place], frame.velocity[place], frame.pressure[place],
                         temperature.empty() ? 0 : temperature[place], frame.material[place]});
    }
    return fluid;
}

std::vector<Sample> samples_until(Simulation& simulation, double end, int count) {
    const double start = simulation.time();
    std::vector<Sample> samples;
    for (int taken = 1; taken <= count; ++taken) {
        simulation.advance_to(start + (end - start) * taken / count);
        samples.push_back(simulation.sample());
    }
    return samples;
}

double reading(const Sample& sample, std::size_t column) {
    return sample.probes.at(column).value_or(std::numeric_limits<double>::quiet_NaN());
}

void in_both_schemes(const std::string& yaml, Backend& backend,
                     const std::function<void(Simulation&)>& check) {
    for (const std::string pressure : {"explicit", "implicit"}) {
        SCOPED_TRACE(pressure);
        Simulation simulation =
            simulate(scene_from(yaml, {"dimensions=2", "solver.pressure=" + pressure}), backend);
        check(simulation);
    }
}

double mean_reading(Simulation& simulation, double end, std::size_t column) {
    double sum = 0;
    for (const Sample& sample : samples_until(simulation, end, 20)) sum += reading(sample, column);
    return sum / 20;
}

}  // namespace spume::testing
