#include "sim/geometry/mass_properties.hpp"

#include <glm/matrix.hpp>

#include "sim/geometry/surface.hpp"
#include "sim/shapes/mesh/model.hpp"

namespace spume {
namespace {

// Of triangles or tetrahedra, about a point near them.
struct Moments {
    double size = 0;
    Vec3 first{0};
    glm::dmat3 second{0};

    void add(std::span<const Vec3> corners, double measure) {
        const auto count = static_cast<double>(corners.size());
        Vec3 sum(0);
        glm::dmat3 squares(0);
        for (const Vec3& corner : corners) {
            sum += corner;
            squares += glm::outerProduct(corner, corner);
        }
        size += measure;
        first += measure / count * sum;
        second += measure / (count * (count + 1)) * (squares + glm::outerProduct(sum, sum));
    }
};

}  // namespace

MassProperties mass_properties_of(const Shape& shape, int dimensions) {
    const Box box = bounds(shape, dimensions);
    const Vec3 middle = (box.min + box.max) / 2.0;
    const bool has_volume = volume(shape, dimensions) > 0;
    if (!has_volume && dimensions == 2)
        return {middle, glm::dmat3(std::pow(glm::distance(box.min, box.max), 2) / 12)};

    Surface surface = surface_of({.shape = shape}, dimensions);
    const Mesh* mesh = std::get_if<Mesh>(&shape);
    if (mesh != nullptr && has_volume) surface.triangles = mesh->model->hull;
    const bool is_filled = dimensions == 3 && has_volume;
    Moments moments;
    for (const Triangle& triangle : surface.triangles) {
        std::array<Vec3, 4> corners{};
        std::ranges::transform(triangle, corners.begin(),
                               [&](uint corner) { return surface.vertices[corner] - middle; });
        moments.add(
            std::span(corners).first(is_filled ? 4 : 3),
            is_filled ? surface.volume_under(triangle, middle) : glm::length(surface.area_of(triangle)));
    }
    if (mesh != nullptr && has_volume) {
        for (const glm::dvec4& overlap : mesh->model->overlaps)
            moments.add(std::array{mesh->middle + Vec3(overlap) - middle}, -overlap.w);
    }
    const Vec3 offset = moments.first / moments.size;
    const glm::dmat3 spread = moments.second / moments.size - glm::outerProduct(offset, offset);
    const glm::dmat3 polar(spread[0][0] + spread[1][1] + spread[2][2]);
    const bool is_symmetric = mesh == nullptr && !std::holds_alternative<Polygon>(shape);
    return {is_symmetric ? middle : middle + offset, dimensions == 3 ? polar - spread : polar};
}

// Pressure moves the body in six ways, and each moves the surface. With the normal n and the arm r, that is
// the matrix of the integrals of (n, r x n) times itself, over the masses. No eigenvalue exceeds its largest
// row sum.
double mobility_of(const Solid& solid, const Floating& floating, int dimensions) {
    std::array<std::array<double, 6>, 6> matrix{};
    const glm::dmat3 inverse_inertia = glm::inverse(floating.inertia);
    const auto add = [&](const Vec3& point, const Vec3& area) {
        const double size = glm::length(area);
        if (size == 0) return;
        const Vec3 moment = glm::cross(point - solid.center, area);
        std::array<double, 6> ways{};
        for (int axis = 0; axis < 3; ++axis) {
            ways.at(axis) = floating.locked.at(axis) ? 0 : area[axis] / std::sqrt(floating.mass);
            ways.at(axis + 3) =
                floating.locked.at(axis + 3) ? 0 : moment[axis] * std::sqrt(inverse_inertia[axis][axis]);
        }
        for (std::size_t entry = 0; entry < 36; ++entry)
            matrix.at(entry / 6).at(entry % 6) += ways.at(entry / 6) * ways.at(entry % 6) / size;
    };

    // These points integrate a square exactly.
    const Surface surface = surface_of({.shape = solid.shape}, dimensions);
    const std::vector<Vec3>& at = surface.vertices;
    for (const Edge& edge : dimensions == 2 ? outline_of(solid.shape) : std::vector<Edge>{}) {
        const Vec3 along(edge.to - edge.from, 0);
        for (const double side : {-1, 1})
            add(Vec3(edge.from, 0) + (0.5 + side / std::sqrt(12)) * along, Vec3(along.y, -along.x, 0) / 2.0);
    }
    for (std::size_t side = 0; dimensions == 3 && side < 3 * surface.triangles.size(); ++side) {
        const Triangle& triangle = surface.triangles[side / 3];
        add((at[triangle.at(side % 3)] + at[triangle.at((side + 1) % 3)]) / 2.0,
            surface.area_of(triangle) / 3.0);
    }

    double largest = 0;
    for (const auto& row : matrix) {
        double sum = 0;
        for (const double entry : row) sum += std::abs(entry);
        largest = std::max(largest, sum);
    }
    return largest;
}

}  // namespace spume
