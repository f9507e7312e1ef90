#include <glm/glm.hpp>

#include "render/solid_mesh.hpp"
#include "sim/geometry/surface.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

Scene with_solid(int dimensions, const std::string& solid) {
    const std::string fluid = dimensions == 3 ? "center: [1, 1, 1]" : "center: [1, 1]";
    return scene_from(
        "spacing: 0.1\nfluids: [sphere: {radius: 0.5, " + fluid + "}]\nsolids: [{" + solid + "}]",
        {"dimensions=" + std::to_string(dimensions)});
}

// By the divergence theorem, so a hole or a flipped triangle shows.
double enclosed(const Surface& surface, int dimensions) {
    double sum = 0;
    for (const auto& [a, b, c] : surface.triangles) {
        const Vec3 area =
            glm::cross(surface.vertices[b] - surface.vertices[a], surface.vertices[c] - surface.vertices[a]) /
            2.0;
        sum += dimensions == 3 ? glm::dot(surface.vertices[a], area) / 3 : std::abs(area.z);
    }
    return sum;
}

TEST(Surface, EnclosesItsShape) {
    const std::vector<std::pair<int, std::string>> solids{
        {3, "box: {min: [3, 4, 5], max: [4, 6, 8]}"},
        {3, "sphere: {center: [3, 4, 5], radius: 2}"},
        {3, "cylinder: {start: [3, 4, 5], end: [6, 4, 5], radius: 1}"},
        {3, "cylinder: {start: [3, 4, 5], end: [5, 1, 9], radius: 1}"},
        {2, "box: {min: [3, 4], max: [4, 6]}"},
        {2, "sphere: {center: [3, 4], radius: 2}"},
        {2, "polygon: [[3, 0], [5, 0], [7, 0], [7, 3], [6, 3], [6, 1], [4, 1], [4, 3], [3, 3]]"}};
    for (const auto& [dimensions, text] : solids) {
        const Solid solid = with_solid(dimensions, text).solids.front();
        EXPECT_NEAR(enclosed(surface_of(solid, dimensions), dimensions) / volume(solid.shape, dimensions), 1,
                    0.003)
            << text;
    }
}

TEST(SolidMesh, DrawsFoldsAndRimsAlone) {
    const auto edges = [](int dimensions, const std::string& solid) {
        return render::mesh_solids(with_solid(dimensions, solid)).edges.count;
    };
    EXPECT_EQ(edges(3, "box: {min: [3, 4, 5], max: [4, 6, 8]}"), 12);
    EXPECT_EQ(edges(3, "box: {min: [0, 0, 0], max: [4, 6, 8]}, container: true, open: [z_max, x_max]"), 11);
    EXPECT_EQ(edges(3, "sphere: {center: [3, 4, 5], radius: 2}"), 0);
    EXPECT_EQ(edges(2, "box: {min: [0, 0], max: [4, 6]}, container: true, open: [y_max]"), 3);
}

}  // namespace
}  // namespace spume::testing
