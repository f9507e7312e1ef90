// Wave makers.
#include <numbers>

#include "sim/scene/survey.hpp"
#include "sim/scene/waves/wave_maker.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

constexpr std::array<std::string_view, 5> spectrum_names{"regular", "jonswap", "solitary", "focused",
                                                         "record"};

// A key that only some spectra have.
struct Particular {
    std::string_view key;
    bool applies;
    bool is_required;
    std::string_view owner;  // a spectrum that has it
};

std::array<Particular, 8> particulars_of(const Waves& waves) {
    const auto is = [&](WaveSpectrum spectrum) { return waves.spectrum == spectrum; };
    return {{{"height", !is(WaveSpectrum::record), true, "regular"},
             {"period", waves.is_sum_of_sines(), true, "regular"},
             {"ramp", !is(WaveSpectrum::solitary), false, "regular"},
             {"gamma", waves.has_peak(), false, "jonswap"},
             {"seed", is(WaveSpectrum::jonswap), false, "jonswap"},
             {"focus", is(WaveSpectrum::focused), true, "focused"},
             {"elevation", is(WaveSpectrum::record), true, "record"},
             {"order", waves.is_sum_of_sines(), false, "regular"}}};
}

void check_particulars(const Entry& entry, const Waves& waves) {
    const std::string_view name = spectrum_names.at(static_cast<std::size_t>(waves.spectrum));
    for (const Particular& each : particulars_of(waves)) {
        if (const auto given = entry.find(each.key); given && !each.applies)
            given->fail(fmt::format("{} waves have none; add spectrum: {}, or remove it", name, each.owner));
    }
    for (const Particular& each : particulars_of(waves)) {
        if (each.applies && each.is_required) entry.at(each.key);
    }
}

void check_hinge(const Entry& entry, const Waves& waves) {
    if (waves.paddle == Paddle::flap && waves.draught <= waves.height)
        entry.fail_as_a_whole("the flap's hinge is not under the waves; lower it, or the flap");
}

void place_hinge(const Entry& entry, Waves& waves, const Solid& solid, const Scene& scene) {
    if (!entry.find("hinge")) {
        // The middle of the lower edge that faces the water.
        const Box box = bounds(solid.shape, scene.dimensions);
        waves.hinge = glm::mix(box.min, box.max, (1.0 + glm::sign(waves.direction) - scene.up()) / 2.0);
    } else if (waves.paddle != Paddle::flap) {
        entry.at("hinge").fail("a piston has none; add type: flap, or remove it");
    }
    waves.draught = (liquid_bounds(scene).max - waves.hinge)[scene.up_axis()];
    check_hinge(entry, waves);
}

// Short waves are slow, and must leave the paddle first. Those above 1.5 times the peak's frequency hold
// little.
void check_focus(const Entry& entry, const Waves& waves, double gravity) {
    const double frequency = 1.5 * 2 * std::numbers::pi / waves.period;
    const Flume flume(waves, gravity);
    const double slowness =
        (flume.wavenumber(1.01 * frequency) - flume.wavenumber(frequency)) / (0.01 * frequency);
    const double earliest = waves.ramp + slowness * waves.focus.distance;
    // The group repeats every 80 periods.
    if (waves.focus.time > 70 * waves.period)
        entry.at("focus").fail_as_a_whole("it is over 70 periods from the start; give an earlier time");
    if (waves.focus.time < earliest)
        entry.at("focus").fail_as_a_whole(
            fmt::format("the short waves cannot get there so soon; give a time of {:.3g} s or more, or a "
                        "shorter distance",
                        1.005 * earliest));
}

void check_record(const Entry& entry, const Waves& waves, const Scene& scene) {
    if (!std::isfinite(waves.maker->stroke_at(scene.time.end)))
        entry.at("elevation").fail_as_a_whole("it has no value at some time; check the formula");
    if (waves.height >= 0.99 * waves.depth)
        entry.at("elevation")
            .fail_as_a_whole(fmt::format(
                "it spans {:.3g} m, in water {:g} m deep; give it in metres, from the still level",
                waves.height, waves.depth));
    check_hinge(entry, waves);
    if (!std::isfinite(waves.period))
        entry.at("elevation").fail_as_a_whole("it never changes; give the waves' record");
}

}  // namespace

Type waves_keys(Waves& waves, Context& context) {
    const int dimensions = context.scene.dimensions;
    constexpr Default if_it_applies{Need::required_if_applies, "required"};
    const Type focus = section({
        {"distance", length(waves.focus.distance), "m", "From the paddle.", required},
        {"time", duration(waves.focus.time), "s", "From the start of the run.", required},
    });
    Keys keys{
        {"type", choice(waves.paddle, {"piston", "flap"}), "", "A piston slides, and a flap swings."},
        {"spectrum", choice(waves.spectrum, spectrum_names), "", "The kind of waves."},
        {"height", number(waves.height, 0, scene_limits::coordinate), "m",
         "From trough to crest, or as the `spectrum` has it. A record has none.", if_it_applies},
        {"period", duration(waves.period), "s",
         "Of the waves, or of a spectrum's peak. A record or a solitary wave has none.", if_it_applies},
        {"depth", length(waves.depth), "m", "Of the still water at the paddle.", required},
        {"direction", direction(waves.direction, dimensions), "", "In which the waves travel. It is level."},
        {"hinge", only_if(waves.paddle == Paddle::flap, point(waves.hinge, dimensions)), "m",
         "A point on a flap's axis.", derived("the lower edge that faces the water")},
        {"ramp", number(waves.ramp, 0, 1e9), "s", "The time in which the stroke rises from rest.",
         by_default("one period; for a record, 3 √(depth/g)")},
        {"gamma", number(waves.gamma, 1, 20), "", "How sharp a spectrum's peak is."},
        {"seed", integer(waves.seed, 0, 4294967295), "", "Gives the same sea on every machine."},
        {"focus", focus, "", "Where the crests of a group meet."},
        {"elevation", maybe(waves.elevation, signal_keys, std::ref(context)), "m",
         "Of a record, from the still level: a formula in `t`, or a table."},
        {"order", integer(waves.order, 1, 2), "", "Of the theory that gives the stroke."},
        {"absorb", flag(waves.absorb), "", "Whether the paddle takes up what comes back to it."},
    };
    for (const Particular& each : particulars_of(waves))
        std::ranges::find(keys, each.key, &Key::name)->type.applies = each.applies;
    return section(keys);
}

void complete_waves(const Entry& entry, Waves& waves, const Solid& solid, const Scene& scene) {
    const double gravity = glm::length(scene.gravity);
    if (gravity == 0) entry.fail("waves need gravity; give the scene some");
    check_particulars(entry, waves);
    if (!entry.find("ramp"))
        waves.ramp = waves.elevation ? 3 * std::sqrt(waves.depth / gravity) : waves.period;
    if (waves.direction[scene.up_axis()] != 0)
        entry.at("direction").fail_as_a_whole("waves travel level; make its last entry 0");
    if (waves.height >= waves.depth) entry.fail_as_a_whole("the height is not less than the depth; lower it");
    if (waves.height == 0 && !waves.elevation && !(waves.absorb && waves.is_sum_of_sines()))
        entry.at("height").fail(
            "only a paddle with a period and absorb: true may make no waves; give a height");
    if (waves.absorb && solid.floating)
        entry.at("absorb").fail("a floating body cannot absorb waves so; remove floating, or absorb");
    place_hinge(entry, waves, solid, scene);
    if (waves.spectrum == WaveSpectrum::focused) check_focus(entry, waves, gravity);
    if (waves.elevation &&
        (waves.depth > 1e5 * scene.spacing || scene.time.end * std::sqrt(gravity / scene.spacing) > 1e7))
        entry.fail_as_a_whole(
            "the record is too long for so fine a spacing; shorten time.end, or check the spacing");

    waves.maker = std::make_shared<WaveMaker>(wave_maker_for(waves, gravity, scene.spacing, scene.time.end));
    waves.height = waves.maker->height;
    waves.period = waves.maker->period;
    if (waves.elevation) check_record(entry, waves, scene);
}

}  // namespace spume::scene_file
