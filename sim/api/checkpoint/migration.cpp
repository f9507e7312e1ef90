#include <algorithm>

#include "sim/api/checkpoint/blocks.hpp"

namespace spume {
namespace {

// The layouts of format 1, counted in numbers.
const Members old_state{{"position", 0, 3}, {"compression", 3}};
const Members old_velocity{{"velocity", 0, 3}};
const Members old_body{
    {"centre", 0, 3},        {"remainder", 4, 3},      {"orientation", 8, 4},       {"velocity", 12, 3},
    {"spin", 16, 3},         {"last_velocity", 20, 3}, {"last_step", 23},           {"last_spin", 24, 3},
    {"acceleration", 28, 3}, {"spin_rate", 32, 3},     {"angular_momentum", 36, 3}, {"force", 52, 3},
    {"torque", 56, 3},       {"impulse", 60, 3},       {"angular_impulse", 64, 3}};
const Members old_emitter{{"lead", 8}, {"emitted", 9}, {"is_fresh", 10}};
const Members old_clock{{"step", 0}, {"remaining", 1}, {"travel", 2}, {"speed", 3}};
const Members old_leg{{"start", 0},          {"end", 1},
                      {"seconds", 2},        {"steps", 3},
                      {"steps_before", 4},   {"rebuilds_before", 5},
                      {"rounds_before", 6},  {"iterations_before", 7},
                      {"residual_before", 8}};
const Members old_tally{{"particles", 0},
                        {"steps", 1},
                        {"speed_bits", 3},
                        {"rebuild_due", 5},
                        {"steps_since_rebuild", 7},
                        {"rebuilds", 11},
                        {"leg_rounds", 17},
                        {"leg_iterations", 18},
                        {"leg_residual_bits", 19},
                        {"compression_bits", 20},
                        {"leg_viscous_rounds", 24},
                        {"leg_viscous_iterations", 25},
                        {"viscosity_bits", 26},
                        {"entered", 28},
                        {"left", 29},
                        {"lost", 30}};

}  // namespace

Archive migrated_from_format_1(Archive archive) {
    // Splits a block, if there is one, up to `count` entries.
    const auto split = [&](const std::string& block, std::string_view prefix, std::size_t stride,
                           std::size_t number_bytes, const Members& members,
                           std::optional<std::size_t> count = {}) {
        if (!archive.has(block)) return;
        const std::span bytes = std::as_bytes(std::span(archive.text(block)));
        const std::size_t size = stride * number_bytes;
        if (count.value_or(0) * size > bytes.size()) Archive::refuse(block);
        put_members(archive, prefix, bytes.subspan(0, count ? *count * size : std::dynamic_extent), stride,
                    number_bytes, members);
    };
    split("clock", "clock", 4, sizeof(double), old_clock);
    archive.put("clock.since_slow_step", 0.0);
    split("leg", "leg", 9, sizeof(double), old_leg);
    split("tally", "tally", 32, sizeof(uint), old_tally);
    split("impulse_times", "impulses", 1, sizeof(double), {{"time"}});
    split("impulses", "impulses", 6, sizeof(double), {{"linear", 0, 3}, {"angular", 3, 3}});

    const std::size_t number = real_bytes(precision_of(archive));
    const std::size_t particles = archive.get<uint>("tally.particles");
    split("position", "fluid", 4, number, old_state, particles);
    split("velocity", "fluid", 4, number, old_velocity, particles);
    split("remainder", "fluid", 4, number, {{"position_remainder", 0, 3}});
    split("id", "fluid", 1, sizeof(uint), {{"id"}});
    split("matter", "fluid", 4, number,
          {{"density", 0}, {"viscosity", 1}, {"material", 2}, {"near_outlet", 3}});
    split("heat", "fluid", 4, number,
          {{"temperature", 0}, {"conductivity", 1}, {"temperature_remainder", 2}});
    split("bodies", "bodies", 68, number, old_body);
    split("spouts", "emitters", 12, number, old_emitter);
    return archive;
}

std::optional<bool> solved_viscosity(const Archive& archive) {
    if (archive.has("solves_viscosity")) return archive.get<uint>("solves_viscosity") != 0;
    if (!archive.has("tally")) return {};
    // Format 1 has only the count of solves in its last steps.
    const std::vector<uint> tally = archive.all<uint>("tally", 32);
    const auto count = [&](std::string_view name) {
        return tally[std::ranges::find(old_tally, name, &Member::name)->first];
    };
    return count("steps") > 0 ? std::optional(count("leg_viscous_rounds") > 0) : std::nullopt;
}

}  // namespace spume
