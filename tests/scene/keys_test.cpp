#include <gtest/gtest.h>

#include "sim/scene_file/load.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

// Gives each number of the section a new value, which must then be saved under that key alone.
void expect_own_members(const Type& root, const Type& part, const std::string& path) {
    const Node value{.kind = Node::Kind::scalar, .text = "0.125"};
    for (const Key& key : part.keys) {
        const std::string inner = fmt::format("{}/{}", path, key.name);
        if (key.type.kind == Kind::section && !key.type.read) expect_own_members(root, key.type, inner);
        if (key.type.kind != Kind::number) continue;
        const Json before = write_value(root);
        key.type.read(Entry(value));
        const Json changes = Json::diff(before, write_value(root));
        ASSERT_EQ(changes.size(), 1U) << inner;
        EXPECT_EQ(changes[0]["path"], inner);
    }
}

TEST(SceneKeys, EachSettingHasAMemberOfItsOwn) {
    Context context{blank_scene(3)};
    const Type root = scene_keys(context);
    expect_own_members(root, root, "");
}

TEST(SceneKeys, DerivedKeysAreThoseLeftOut) {
    const Scene scene = parse_scene(R"(
spacing: 0.1
time: {end: 1}
output: {frames_every: 0}
fluids: [box: {min: [0, 0, 0], max: [1, 1, 1]}]
absorbers: [box: {min: [0, 0, 0], max: [1, 1, 1]}, {box: {min: [0, 0, 0], max: [1, 1, 1]}, strength: 1}]
)",
                                    "test.yaml");
    EXPECT_EQ(scene.derived,
              (std::vector<std::string>{"time.cfl", "solver.sound_speed", "domain.min", "domain.max",
                                        "absorbers.0.strength", "output.probes_every"}));
}

}  // namespace
}  // namespace spume::scene_file
