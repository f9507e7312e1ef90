#include <gtest/gtest.h>

#include "sim/core/error.hpp"
#include "sim/scene_file/load.hpp"

namespace spume {
namespace {

// Four lines each, so that what a test appends is on line 5.
constexpr const char* block =
    "spacing: 0.1\ntime: {end: 1}\nfluids:\n  - box: {min: [0, 0, 0], max: [1, 1, 1]}\n";
constexpr const char* square =
    "dimensions: 2\nspacing: 0.1\ntime: {end: 1}\nfluids: [box: {min: [0, 0], max: [1, 1]}]\n";

template <class Load>
void expect_refusal(Load load, const std::string& part) {
    try {
        load();
        ADD_FAILURE() << "accepted, but expected: " << part;
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), ExitCode::bad_input);
        EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, error.what());
    }
}

void refuses_file(const std::string& text, const std::string& part) {
    expect_refusal([&] { parse_scene(text, "s.yaml"); }, part);
}

void refuses(const std::string& line, const std::string& part, const char* scene = block) {
    refuses_file(scene + line + "\n", part);
}

void refuses_option(const std::string& assignment, const std::string& message) {
    expect_refusal([&] { parse_scene(block, "s.yaml", {assignment}); },
                   "--set " + assignment + ": " + message);
}

std::string repeated(const std::string& text, int times) {
    std::string result;
    for (int i = 0; i < times; ++i) result += text;
    return result;
}

TEST(SceneRefusal, MisspeltNamesGetTheNearestValidOne) {
    refuses("solids: [{box: {min: [2, 2, 2], max: [3, 3, 3]}, floating: {mass: 1, spring: 1}}]",
            "floating.spring: unknown key; choose another (valid: ");
    refuses("materials: {oil: {heat_capacity: 2000}}", "heat_capacity: unknown key; choose another (valid: ");
    refuses("materials: {oil: {viscosity: 1}}", "unknown key; give kinematic_viscosity, in m2/s");
    refuses("solids: [{box: {min: [2, 2, 2], max: [3, 3, 3]}, motion: {translate: [t, 0, 0]}}]",
            "did you mean 'translation'?");
    refuses("gravty: [0, 0, 0]", "s.yaml:5: gravty: unknown key; did you mean 'gravity'?");
    refuses("solver:\n  artifical_viscosity: 0",
            "s.yaml:6: solver.artifical_viscosity: unknown key; did you mean 'artificial_viscosity'?");
    refuses("compute: {backend: Vulcan}",
            "s.yaml:5: compute.backend: unknown value 'Vulcan'; did you mean 'vulkan'?");
    refuses("    material: oli\nmaterials: {oil: {}}",
            "s.yaml:5: fluids.0.material: unknown value 'oli'; did you mean 'oil'?");
}

TEST(SceneRefusal, MaterialsThatMakeNoSense) {
    const auto refuses_law = [](const std::string& law, const std::string& part) {
        refuses("materials: {mud: {rheology: {model: " + law + "}}}", "materials.mud.rheology" + part);
    };
    refuses_law("bingham, yield_stress: -1, consistency: 1", ".yield_stress: -1 is out of range");
    refuses_law("bingham, yield_stress: 1", ".consistency: this key is required");
    refuses_law("bingham, yield_stress: 1, consistency: 1, flow_index: 2",
                ".flow_index: the model bingham has no use");
    refuses_law("power_law, consistency: 1, flow_index: 0", ".flow_index: 0 is out of range");
    refuses_law("cross, zero_shear_viscosity: 1, infinite_shear_viscosity: 2, time_constant: 1, exponent: 1",
                ".infinite_shear_viscosity: it is above zero_shear_viscosity");
    refuses(
        "materials: {mud: {kinematic_viscosity: 1, rheology: {model: power_law, consistency: 1, flow_index: "
        "1}}}",
        "materials.mud: has kinematic_viscosity and rheology");
    refuses("materials: {water: {surface_tension: -0.07}}",
            "materials.water.surface_tension: -0.07 is out of range");
    refuses("    temperature: -5", "fluids.0.temperature: it is not above 0");
}

TEST(SceneRefusal, OpeningsThatMakeNoSense) {
    const std::string inlet = "inlets: [{center: [2, 0], direction: [1, 0], ";
    refuses(inlet + "size: 1}]", "inlets.0: a key is missing; add one of speed, velocity, discharge", square);
    refuses(inlet + "size: 1, speed: 1, discharge: 1}]", "inlets.0: has speed and discharge", square);
    refuses(inlet + "size: 1, velocity: [-1, 0]}]", "inlets.0.velocity: no fluid would enter", square);
    refuses(inlet + "size: 0.05, speed: 1}]", "inlets.0.size: an opening 0.05 m across is narrower", square);
    refuses("outlets: [{center: [2, 0], direction: [0, 0], size: 1}]",
            "outlets.0.direction: it has no length", square);
}

TEST(SceneRefusal, ViewsThatShowNothing) {
    refuses("view: {colour: speed}", "view.colour: unknown key; did you mean 'color'?");
    refuses("view: {range: [2, 1]}", "view.range: give two numbers, the lower first");
    refuses("view: {clip: {point: [0, 0, 0], normal: [0, 0, 0]}}", "view.clip.normal: the direction is zero");
    refuses("view: {camera: {distance: 0}}", "view.camera.distance");
    refuses("view: {camera: {azimuth: 10}}", "a 2D scene is seen flat", square);
}

TEST(SceneRefusal, RepeatedAndMissingKeys) {
    refuses("spacing: 0.2", "s.yaml:5: spacing: repeated key");
    refuses("    box: {}", "s.yaml:5: fluids.0.box: repeated key");
    refuses("    sphere: {center: [0, 0, 0], radius: 1}", "s.yaml:4: fluids.0: has box and sphere");
    refuses("solids: [name: a]", "s.yaml:5: solids.0: a key is missing; add one of box, sphere, cylinder");
    refuses_file("spacing: 1\ntime: {cfl: 1}\n", "s.yaml:2: time.end: this key is required");
    refuses_file("spacing: 1\ntime: {end: 1}\nfluids:\n", "s.yaml:3: fluids: there is no fluid");
}

TEST(SceneRefusal, WrongTypesAndRanges) {
    refuses("solver: 3", "s.yaml:5: solver: found '3'");
    refuses("solver:\n  sound_speed:\n\noutput: {}", "s.yaml:6: solver.sound_speed: found no value");
    refuses("solver: {sound_speed: 40 m/s}", "without a unit");
    refuses("solver: {sound_speed: nan}", "give a finite number");
    refuses("solver: {sound_speed: 0}", "0 is out of range; give a number above 0");
    refuses("solver: {smoothing_ratio: 3.5}", "at least 1 and at most 3");
    refuses("solids: {name: a}", "s.yaml:5: solids: found a map; give a list");
    refuses("solids: [container: 1]", "solids.0.container: found '1'; give true or false");
    refuses("gravity: [0, -9.81]", "s.yaml:5: gravity: found a list of 2; give [x, y, z]");
    refuses("dimensions: 2.5", "give 2 or 3");
    refuses("future: 1\nversion: 2", "s.yaml:6: version: 2 is not supported");
    refuses("output: {probes_every: 1e-8}", "output.probes_every: gives 1e+08 rows");
    refuses("output: {frames_every: 1e-6}", "output.frames_every: gives 1e+06 frames");
}

TEST(SceneRefusal, ImpossibleShapes) {
    refuses("  - box: {min: [0, 0, 0], max: [1, 1, 0.04]}",
            "s.yaml:5: fluids.1.box: 0.04 m in z is under half");
    EXPECT_NO_THROW(parse_scene(block, "s.yaml", {"fluids.0.box={min: [0, 0, 0.1], max: [1, 1, 0.15]}"}));
    refuses("solids: [box: {min: [0, 2, 0], max: [1, 1, 1]}]", "solids.0.box: min is above max in y");
    refuses("solids: [box: {min: [0, 0, 0], max: [0, 0, 1]}]", "a plate is flat in one axis only");
    refuses("solids: [{box: {min: [0, 0, 0], max: [1, 1, 0]}, container: true}]", "no thickness in z");
    refuses("solids: [{box: {min: [0, 0, 0], max: [1, 1, 1]}, open: [x_min]}]",
            "solids.0.open: only a box or a cylinder with container");
    refuses("solids: [cylinder: {start: [0, 0, 0], end: [0, 0, 0], radius: 1}]", "the same point");
    refuses("solids: [polygon: []]", "needs dimensions: 2");
    refuses("domain: {min: [1, 0, 0], max: [2, 1, 1]}", "s.yaml:5: domain: fluids.0 lies outside it in x");
}

TEST(SceneRefusal, ImpossibleShapesIn2D) {
    refuses("solids: [cylinder: {}]", "needs dimensions: 3", square);
    refuses("solids: [open: [z_max]]", "solids.0.open.0: unknown value 'z_max'", square);
    refuses("solids: [polygon: [[0, 0], [1, 1], [1, 0], [0, 1]]]", "vertices 0 and 2 cross", square);
    refuses("solids: [polygon: [[0, 0], [2, 0], [1, 0], [1, 1]]]", "cross or touch", square);
    refuses("solids: [polygon: [[0, 0], [1, 0], [1, 0], [0, 1]]]", "vertex 1 is repeated", square);
    refuses("solids: [polygon: [[0, 0], [1, 1], [2, 2]]]", "on one line", square);
    refuses("solids: [polygon: [[0, 0], [1, 1], [0, 0]]]", "too few vertices", square);
}

TEST(SceneRefusal, BadFormulas) {
    refuses("    velocity: [0, 2*t, 0]", "s.yaml:5: fluids.0.velocity.1: bad formula '2*t'");
    refuses("    velocity: [0, sqrt(-1), 0]", "fluids.0.velocity: is not a finite number");
    refuses("    velocity: [0, 1e9, 0]", "reaches 1e+09 m/s");
    refuses("    velocity: [min(x, y), 0, 0]", "quotes round each formula");
    refuses_file("dimensions: 2\nfluids: [velocity: [z, 0]]",
                 "s.yaml:2: fluids.0.velocity.0: bad formula 'z'");
}

TEST(SceneRefusal, BadProbesAndNames) {
    refuses("probes: [{name: time, height: [0, 0]}]",
            "probes.0.name: probes.csv already has a column 'time'");
    refuses("probes: [{name: u, velocity: [0, 0, 0]}, {name: u_z, height: [0, 0]}]", "a column 'u_z'");
    refuses("probes: [&p {name: p, height: [0, 0]}, *p]", "probes.1.name: another probe is named 'p'");
    refuses("probes: [{name: f, front: [0, 0, 0]}]", "probes.0.front: the direction is zero");
    refuses("solids: [&s {name: s, sphere: {center: [0, 0, 0], radius: 1}}, *s]",
            "another solid is named 's'");
    refuses("solids: [name: '']", "the name has 0 bytes");
    refuses(R"(solids: [name: "a\nb"])", "control character");
    refuses("solids: [name: caf\xE9]", "not UTF-8");
    refuses("solids:\n  - sphere: {center: [0, 0, 0], radius: 1}\n    name: \"ball\noutput: {}", "quote");
}

TEST(SceneRefusal, MistypedFilesNameTheCause) {
    refuses_file("", "s.yaml:1: the scene is empty");
    refuses_file("- 1\n", "s.yaml:1: found a list of 1; give a scene");
    refuses_file(",", "s.yaml:1: ");
    refuses_file("# comment\rspacing: 1\r", "carriage return");
    refuses_file(std::string("```yaml\n") + block + "```\n", "Markdown");
    refuses("---\nspacing: 1", "s.yaml:6: a second document");
    refuses("solver:\n\tsound_speed: 40", "never tabs");
    refuses("solver:\n\u00A0\u00A0sound_speed: 40", "no-break spaces");
    refuses("solver: {sound_speed:40}", "put a space after the colon");
    refuses("solver: !include solver.yaml", "unknown tag '!include'");
    refuses("solver: {<<: 1}", "only maps can be merged");
    for (const char* comma :
         {"solver:\n  sound_speed: 40,5", "solver: {sound_speed: 40,5}", "gravity: [0, 0, -9,81]"}) {
        refuses(comma, "point");
    }
}

TEST(SceneRefusal, InputBeyondTheLimits) {
    refuses("#" + std::string(2 << 20, 'x'), "larger than the 2 MiB");
    refuses("solids: " + std::string(1000, '[') + std::string(1000, ']'),
            "s.yaml:5: nested more than 32 deep");
    refuses("solids: &loop [*loop]", "s.yaml:5: solids.0: this alias is inside its own anchor");
    refuses("a: &a [" + repeated("0, ", 1000) + "]\nb: [" + repeated("*a, ", 1000) + "]", "aliases expanded");
    refuses("a: &a " + std::string(10'000, 'x') + "\nb: [" + repeated("*a, ", 1000) + "]",
            "aliases expanded");
    refuses("probes: [" + repeated("{}, ", 1001) + "]", "probes: 1001 items are too many");
    refuses("solids: [" + repeated("{}, ", 4001) + "]", "solids: 4001 items are too many");
    refuses(repeated("  - {}\n", 1000), "fluids: 1001 items are too many");
    refuses("solids: [" + repeated("polygon: [[0, 0], [1, 0], [0, 1]], ", 667) + "]", "2000 in all", square);
}

TEST(SceneRefusal, BadOverridesNameTheOption) {
    refuses_option("time.end", "expected KEY=VALUE");
    refuses_option("time..end=1", "expected KEY=VALUE");
    refuses_option("time.end=", "time.end: has no value");
    refuses_option("time.end=[1", "time.end: not valid YAML");
    refuses_option("time.end=-1", "time.end: -1 is out of range");
    refuses_option("tmie.end=1", "tmie: unknown key; did you mean 'time'?");
    refuses_option("spacing.x=1", "spacing: a single value has no part 'x'");
    refuses_option("fluids.2.material=water", "fluids: no item '2' in a list of 1");
    refuses_option("fluids.pool.material=water", "fluids: no item 'pool' in a list of 1; give an index");
    refuses_option("fluids.0.box.max.0=-1", "fluids.0.box: min is above max in x");
    const std::string probes = "probes=[{name: front, front: [1, 0, 0]}]";
    expect_refusal([&] { parse_scene(block, "s.yaml", {probes, "probes.frnot.front.0=-1"}); },
                   "probes: no item is named 'frnot'; did you mean 'front'?");
}

TEST(SceneRefusal, FilesThatCannotBeRead) {
    expect_refusal([] { load_scene(SPUME_SOURCE_DIR "/configs/absent.yaml"); }, "absent.yaml: cannot read");
    expect_refusal([] { load_scene(SPUME_SOURCE_DIR "/configs"); }, "configs: cannot read");
}

}  // namespace
}  // namespace spume
