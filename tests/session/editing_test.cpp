// The viewer's edits, as changes of a scene's text.
#include <gmock/gmock.h>

#include "app/edit/additions.hpp"
#include "app/edit/picking.hpp"
#include "sim/scene/trajectory.hpp"
#include "sim/scene_file/load.hpp"
#include "sim/scene_file/save.hpp"
#include "sim/scene_file/short_scene.hpp"
#include "sim/shapes/boxes.hpp"

namespace spume::edit {
namespace {

using ::testing::ElementsAre;

const std::string harbour = R"(# A harbour.
spacing: 0.05
time: {end: 1}  # s
fluids: [box: {min: [0, 0, 0], max: [2, 1, 0.5]}]
solids:
  - {box: {min: [0, 0, 0], max: [2, 1, 1]}, container: true}
  - {name: pile, cylinder: {start: [1, 0.5, 0], end: [1, 0.5, 0.8], radius: 0.1}}
  - {name: "1.50", sphere: {center: [0.4, 0.5, 0.2], radius: 0.2}, without: [box: {min: [0, 0, 0.3], max: [1, 1, 1]}]}
  - {box: {min: [1.6, 0, 0], max: [1.7, 1, 0.2]}}
probes:
  - {name: load, force: pile}
  - {name: sill, force: solid_3}
  - {name: line, elevation: [0.2, 0.1], to: [0.6, 0.1], count: 3}
spectra: [{name: hum, probe: load_x}]
)";

Scene edited(const Assignments& assignments) {
    return parse_scene(harbour, "harbour.yaml", assignments);
}

Assignments drag(Item item, int axis, int side, double distance) {
    const Scene scene = edited({});
    return fitted_to(dragged(item, scene, axis, side, distance), item, scene);
}

TEST(Editing, ADragSetsOnlyWhatItChanges) {
    EXPECT_THAT(drag({Item::fluids, 0}, 2, 1, 0.2), ElementsAre("fluids.0.box.max=[2.0,1.0,0.7]"));
    EXPECT_THAT(drag({Item::fluids, 0}, 2, 1, -9), ElementsAre("fluids.0.box.max=[2.0,1.0,0.05]"));
    EXPECT_THAT(drag({Item::solids, 1}, 2, 1, 0.1), ElementsAre("solids.1.cylinder.end=[1.0,0.5,0.9]"));
    EXPECT_THAT(drag({Item::probes, 2}, 1, 0, 0.3),
                ElementsAre("probes.2.elevation=[0.2,0.4]", "probes.2.to=[0.6,0.4]"));
    EXPECT_THAT(drag({Item::probes, 2}, 0, 1, 0.3), ElementsAre("probes.2.to=[0.9,0.1]"));
}

TEST(Editing, WhatIsRoundStaysSoAndACutMovesWithItsSolid) {
    const Cylinder pile = std::get<Cylinder>(edited(drag({Item::solids, 1}, 0, 1, 0.1)).solids[1].shape);
    EXPECT_EQ(std::tuple(pile.start, pile.end, pile.radius),
              std::tuple(Vec3(1.05, 0.5, 0), Vec3(1.05, 0.5, 0.8), 0.15));
    const Scene lifted = edited(drag({Item::solids, 2}, 2, 0, 0.4));
    EXPECT_NEAR(bounds(lifted.solids[2].shape, 3).max.z, 0.7, 1e-6);
    EXPECT_NEAR(bounds(lifted.solids[2].shape, 3).min.z, 0.4, 1e-3);
}

TEST(Editing, WhatIsGivenOnASolidMovesWithIt) {
    const Scene scene = edited({"solids.pile.floating={density: 500}", "probes.load.about=[1, 0.5, 0]",
                                "probes.3={name: tap, pressure: [0.9, 0.5, 0.1], attached_to: pile}",
                                "links=[{name: foot, body: pile, ball: {point: [1, 0.5, 0.1]}}]"});
    const Item pile{Item::solids, 1};
    EXPECT_THAT(fitted_to(dragged(pile, scene, 0, 0, 0.2), pile, scene),
                ElementsAre("solids.1.cylinder.start=[1.2,0.5,0.0]", "solids.1.cylinder.end=[1.2,0.5,0.8]",
                            "links.0.ball.point=[1.2,0.5,0.1]", "probes.0.about=[1.2,0.5,0.0]",
                            "probes.3.pressure=[1.1,0.5,0.1]"));
}

TEST(Editing, ProbesFollowASolidThatIsRenamedOrRemoved) {
    const Scene renamed = edited(renaming_of({Item::solids, 1}, "a: [pier]", edited({})));
    EXPECT_EQ(renamed.solids[renamed.probes[0].solid.value_or(0)].name, "a: [pier]");
    const Scene without = edited(removal_of({Item::solids, 1}, edited({})));
    EXPECT_EQ(std::tuple(without.solids.size(), without.probes.size(), without.spectra.size()),
              std::tuple(3, 2, 0));
    EXPECT_EQ(without.probes[0].solid, 2);
}

TEST(Editing, ALookFindsTheSmallestThingAndTheFarWallOfATank) {
    const Scene scene = edited({});
    const auto look = [&](double x, double z) { return Sight{{x, -3, z}, {0, 1, 0}, {}}; };
    const std::vector<Pose> poses = planned_poses(scene, 0);
    EXPECT_EQ(item_in_sight(look(1.01, 0.3), scene, poses), (Item{Item::solids, 1}));
    EXPECT_EQ(item_in_sight(look(1.3, 0.3), scene, poses), (Item{Item::fluids, 0}));
    EXPECT_EQ(item_in_sight(look(1.3, 0.9), scene, poses), (Item{Item::solids, 0}));
    EXPECT_EQ(item_in_sight(look(3, 0.3), scene, poses), std::nullopt);
    EXPECT_NEAR(solid_in_sight(look(1.01, 0.3), scene, poses).value_or(Hit{}).point.y, 0.4, 0.002);
    EXPECT_NEAR(solid_in_sight(look(1.3, 0.3), scene, poses).value_or(Hit{}).point.y, 1, 1e-9);
}

TEST(Editing, ASavedSceneIsShortAndMeansTheSame) {
    const Assignments changes = new_section({1.3, 0, 0}, 0, {Vec3(0), {2, 1, 1}}, edited({}));
    const Scene scene = edited(changes);
    EXPECT_EQ(scene.probes.back().gate.bounds().max, Vec3(1.3, 1, 1));
    const std::string saved = short_scene({harbour, "harbour.yaml", changes}, scene, "");
    EXPECT_TRUE(saved.starts_with("# A harbour.\nspacing: 0.05\ntime: {end: 1}\n")) << saved;
    EXPECT_EQ(scene_to_yaml(parse_scene(saved, "harbour.yaml")), scene_to_yaml(scene));

    const std::string pruned = short_scene({scene_to_yaml(scene), "scene.yaml", {}, true}, scene, "");
    EXPECT_EQ(scene_to_yaml(parse_scene(pruned, "scene.yaml")), scene_to_yaml(scene));
    EXPECT_THAT(saved, ::testing::Not(::testing::HasSubstr("solver")));
    EXPECT_THAT(pruned, ::testing::Not(::testing::HasSubstr("solver")));
}

}  // namespace
}  // namespace spume::edit
