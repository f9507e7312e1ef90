#include "sim/scene_file/load.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <locale>
#include <sstream>

#include "sim/scene/probe_columns.hpp"
#include "sim/scene_file/save.hpp"
#include "sim/scene_file/warnings.hpp"

namespace spume {
namespace {

using Texts = std::vector<std::string>;

constexpr const char* tank = R"(spacing: 0.01
time: {end: 2.5}
fluids:
  - box: {min: [0, 0, 0.25], max: [1, 1, 0.5]}
solids:
  - box: {min: [0, 0, 0], max: [4, 1, 1]}
    container: true
)";

constexpr const char* flume = R"(dimensions: 2
spacing: 0.01
time: {end: 1, max_step: 1e-5}
compute: {backend: vulkan, precision: fp64}
materials: {'null': {density: 900.5}}
fluids:
  - {material: 'null', polygon: [[0, 0], [0, 1], [1, 0], [0, 0]], velocity: [0.1*y, 0]}
  - {material: 'null', sphere: {center: [2, 1], radius: 0.1}}
solids:
  - {name: 'a: "b" #c\', box: {min: [0, 0], max: [3, 2]}, container: yes, open: [y_max], wall: no_slip}
  - box: {min: [1.5, 0], max: [1.5, 1]}
probes:
  - {name: 010, height: 0.5}
  - {name: écume, velocity: [0.5, 0.25]}
  - {name: true, front: [2, 0]}
)";

Scene parse(const std::string& text, const Texts& overrides = {}) {
    return parse_scene(text, "test.yaml", overrides);
}

std::string saved(const std::string& text, const Texts& overrides = {}) {
    return scene_to_yaml(parse(text, overrides));
}

TEST(SceneLoad, ReadsTheMarinDamBreak) {
    const Scene scene = load_scene(SPUME_SOURCE_DIR "/configs/marin.yaml");
    EXPECT_EQ(scene.name, "marin");
    EXPECT_EQ(scene.gravity, Vec3(0, 0, -9.81));
    EXPECT_EQ(std::get<Box>(scene.fluids.at(0).shape).max, Vec3(3.22, 1, 0.55));
    EXPECT_EQ(scene.probes.at(0).vector, Vec3(0.496, 0.5, 0));
    EXPECT_EQ(probe_columns(scene), (Texts{"H1", "H2", "H3", "H4", "P1", "P2", "P3", "P4"}));
    EXPECT_EQ(scene_warnings(scene), Texts{});
}

TEST(SceneLoad, ReadsA2DScene) {
    const Scene scene = parse(flume);
    EXPECT_EQ(scene.gravity, Vec3(0, -9.81, 0));
    EXPECT_EQ(scene.time.max_step, 1e-5);
    EXPECT_EQ(scene.compute.backend, BackendKind::vulkan);
    EXPECT_EQ(scene.compute.precision, Precision::fp64);
    EXPECT_EQ(scene.densest().density, 900.5);
    EXPECT_EQ(scene.fluids[0].where, "test.yaml:7: fluids.0");
    EXPECT_EQ(scene.fluids[0].velocity, (VectorFormula{"0.1*y", "0", "0"}));
    EXPECT_EQ(std::get<Polygon>(scene.fluids[0].shape).vertices,
              (std::vector<glm::dvec2>{{0, 0}, {1, 0}, {0, 1}}));
    EXPECT_EQ(scene.solids[0].open, (std::array{false, false, false, true, false, false}));
    EXPECT_EQ(scene.solids[0].wall, WallKind::no_slip);
    EXPECT_EQ(scene.solids[1].name, "solid_1");
    EXPECT_EQ(scene.probes[0].vector, Vec3(0.5, 0, 0));
    EXPECT_EQ(scene.domain.min.z, 0);
    EXPECT_EQ(scene.domain.max.z, 0);
    EXPECT_EQ(probe_columns(scene), (Texts{"010", "écume_x", "écume_y", "true"}));
}

TEST(SceneLoad, EveryExampleInTheReferenceLoads) {
    std::ostringstream page;
    for (const std::string topic : {"scenes", "materials", "openings"})
        page << std::ifstream(SPUME_SOURCE_DIR "/docs/" + topic + ".md").rdbuf();
    const std::string text = page.str();
    int examples = 0;
    for (auto fence = text.find("```yaml"); fence != std::string::npos;
         fence = text.find("```yaml", fence + 1)) {
        const std::size_t start = text.find('\n', fence);
        EXPECT_EQ(scene_warnings(parse(text.substr(start, text.find("```", start) - start))), Texts{});
        ++examples;
    }
    EXPECT_GT(examples, 0);
}

TEST(SceneLoad, OverridesReplaceAddAndAppendInOrder) {
    const Scene scene =
        parse(tank, {"time.end=9", "time.end=1", "solids.0.wall=no_slip", "solver.sound_speed=80",
                     "fluids.0.box.max.2=0.75", "probes.0={name: a=b, front: [1, 0, 0]}"});
    EXPECT_EQ(scene.time.end, 1);
    EXPECT_EQ(scene.solids[0].wall, WallKind::no_slip);
    EXPECT_EQ(scene.solver.sound_speed, 80);
    EXPECT_EQ(std::get<Box>(scene.fluids[0].shape).max.z, 0.75);
    EXPECT_EQ(scene.probes.at(0).name, "a=b");
}

TEST(SceneLoad, OverridesFindAnItemByItsName) {
    const Scene scene = parse(
        tank, {"probes=[{name: a, front: [1, 0, 0]}, {name: b, front: [1, 0, 0]}]", "probes.b.front.0=-1"});
    EXPECT_EQ(scene.probes.at(0).vector.x, 1);
    EXPECT_EQ(scene.probes.at(1).vector.x, -1);
    EXPECT_EQ(parse(tank, {"solids.solid_0.wall=no_slip"}).solids.at(0).wall, WallKind::no_slip);
}

TEST(SceneLoad, OwnKeysWinOverMergedOnesAndAliasesAreCopies) {
    const Scene scene =
        parse(std::string(tank) + R"(  - &a {name: a, sphere: {center: [2, 0, 0], radius: 1}, wall: no_slip}
  - {name: b, <<: [*a, {wall: free_slip, container: true}]}
)",
              {"solids.1.sphere.radius=2"});
    const Solid& merged = scene.solids.at(2);
    EXPECT_EQ(merged.name, "b");
    EXPECT_EQ(merged.wall, WallKind::no_slip);
    EXPECT_TRUE(merged.container);
    EXPECT_EQ(std::get<Sphere>(merged.shape).radius, 1);
}

TEST(SceneLoad, FilesAsPeopleSaveThemGiveTheSameScene) {
    const std::string plain = tank;
    std::string crlf;
    std::string utf16 = "\xFF\xFE";
    for (const char letter : plain) crlf += letter == '\n' ? "\r\n" : std::string{letter};
    for (const char letter : crlf) utf16 += {letter, '\0'};
    for (const std::string& text : {crlf, utf16, "\xEF\xBB\xBF" + plain, "---\n" + plain + "...\n",
                                    plain + "---\n", plain + "probes:\n#  - name: p\noutput:\n"}) {
        EXPECT_EQ(saved(text), saved(plain));
    }
}

TEST(SceneLoad, NumbersAreDecimal) {
    for (const std::string ten : {"010", "1e1", "+10.", "100E-1", ".1e+2", "'10'"}) {
        EXPECT_EQ(parse(tank, {"time.end=" + ten}).time.end, 10) << ten;
    }
}

TEST(SceneLoad, IgnoresTheGlobalLocale) {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const Texts fast{"fluids.0.velocity=[12.500, 0]"};
    const std::string expected = saved(flume, fast);
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    EXPECT_NO_THROW(EXPECT_EQ(saved(flume, fast), expected));
    std::locale::global(before);
}

TEST(SceneDefaults, SoundSpeedFollowsTheFallOrTheInitialSpeed) {
    const auto sound_speed = [](const Texts& overrides) { return parse(tank, overrides).solver.sound_speed; };
    EXPECT_DOUBLE_EQ(sound_speed({}), 20 * std::sqrt(9.81 * 0.5));
    EXPECT_DOUBLE_EQ(sound_speed({"gravity=[1, 0, 0]"}), 20 * std::sqrt(4.0));
    EXPECT_DOUBLE_EQ(sound_speed({"solids=[]", "domain={min: [0, 0, -2], max: [1, 1, 1]}"}),
                     20 * std::sqrt(9.81 * 2.5));
    EXPECT_DOUBLE_EQ(sound_speed({"fluids.0.velocity=[6, 8, 0]"}), 100);
    EXPECT_NEAR(sound_speed({"fluids.0.velocity=[10*x, 0, 0]"}), 100, 10);
    EXPECT_EQ(sound_speed({"gravity=[0, 0, 0]"}), 1);
}

TEST(SceneDefaults, DomainHasRoomAboveUnlessTheFluidIsEnclosed) {
    constexpr double wall = 0.03;
    constexpr double support = 0.03;
    const Box closed = parse(tank).domain;
    EXPECT_DOUBLE_EQ(closed.min.x, -wall - support);
    EXPECT_DOUBLE_EQ(closed.max.z, 1 + wall + support);

    const Box open = parse(tank, {"solids.0.open=[z_max]", "fluids.0.velocity=[0, 0, 3]"}).domain;
    EXPECT_EQ(open.min, closed.min);
    EXPECT_DOUBLE_EQ(open.max.z, closed.max.z + (1 + 2 * wall) + 9 / (2 * 9.81));

    const Box weightless =
        parse(tank, {"solids=[]", "gravity=[0, 0, 0]", "fluids.0.velocity=[1, 0, 0]"}).domain;
    EXPECT_DOUBLE_EQ(weightless.min.x, -1 - support);
    EXPECT_DOUBLE_EQ(weightless.max.z, 0.5 + 1 + support + 0.25);
}

TEST(SceneDefaults, OutputIntervalsAreRoundAndShareATimeBase) {
    const auto intervals = [](const Texts& overrides) {
        const OutputSettings output = parse(tank, overrides).output;
        return std::pair{output.probes_every, output.frames_every};
    };
    EXPECT_EQ(intervals({}), std::pair(0.005, 0.05));
    EXPECT_EQ(intervals({"time.end=100"}), std::pair(0.02, 2.0));    // a hundred steps take 0.024 s
    EXPECT_EQ(intervals({"time.end=0.5"}), std::pair(0.005, 0.01));  // ten steps take 0.0024 s
    EXPECT_EQ(intervals({"time.end=0.0015"}), std::pair(0.0015, 0.0015));
    EXPECT_EQ(intervals({"output.probes_every=0.02"}), std::pair(0.02, 0.1));
    EXPECT_EQ(intervals({"output.probes_every=0.003"}), std::pair(0.003, 17 * 0.003));
    EXPECT_EQ(intervals({"output.probes_every=0"}), std::pair(0.0, 0.05));
}

TEST(SceneSave, RoundTripKeepsEveryBitAndEveryName) {
    const Scene first =
        parse(flume, {"solver={smoothing_ratio: 1.3, artificial_viscosity: 0.1, density_diffusion: 0}"});
    const Scene second = parse(scene_to_yaml(first));
    EXPECT_EQ(scene_to_yaml(second), scene_to_yaml(first));
    EXPECT_EQ(second.solver.smoothing_ratio, 1.3);
    EXPECT_EQ(second.solver.artificial_viscosity, 0.1);
    EXPECT_EQ(second.solver.density_diffusion, 0);
    EXPECT_EQ(second.solver.sound_speed, first.solver.sound_speed);
    EXPECT_EQ(second.time.max_step, first.time.max_step);
    EXPECT_EQ(second.domain.max, first.domain.max);
    EXPECT_EQ(second.densest().name, "null");
    EXPECT_EQ(second.fluids[0].velocity, first.fluids[0].velocity);
    EXPECT_EQ(second.solids[0].name, R"(a: "b" #c\)");
    EXPECT_EQ(second.solids[0].open, first.solids[0].open);
    EXPECT_EQ(probe_columns(second), probe_columns(first));
}

TEST(SceneSave, RoundTripKeepsEveryShippedScene) {
    for (const auto& file : std::filesystem::directory_iterator(SPUME_SOURCE_DIR "/configs")) {
        if (file.path().extension() != ".yaml") continue;
        const std::string text = scene_to_yaml(load_scene(file.path()));
        EXPECT_EQ(scene_to_yaml(parse_scene(text, file.path().string())), text) << file.path();
    }
}

TEST(SceneSave, RoundTripKeepsACylinder) {
    const Scene scene =
        parse(saved(tank, {"solids.1.cylinder={start: [2, 0, 0], end: [2, 1, 1e-7], radius: 0.1}"}));
    EXPECT_EQ(std::get<Cylinder>(scene.solids.at(1).shape).end, Vec3(2, 1, 1e-7));
}

TEST(SceneWarnings, EachNamesItsKey) {
    for (const auto& [assignment, start] : {
             std::pair{"time.cfl=50", "time.cfl: 50 is likely to diverge"},
             {"solver.sound_speed=20", "solver.sound_speed: 20 m/s is under 10 times"},
             {"probes=[{name: p, height: [9, 0]}]", "probes.0: 'p' lies outside the domain"},
             {"output.frames_every=10", "output.frames_every: 10 s is longer than the run"},
         }) {
        const Texts warnings = scene_warnings(parse(tank, {assignment}));
        ASSERT_EQ(warnings.size(), 1U) << assignment;
        EXPECT_NE(warnings[0].find(start), std::string::npos) << warnings[0];
    }
}

}  // namespace
}  // namespace spume
