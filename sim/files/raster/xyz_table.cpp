// A table of points: on a grid, or scattered.
#include <fmt/format.h>
#include <libqhull_r/qhull_ra.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <memory>

#include "sim/core/error.hpp"
#include "sim/core/message.hpp"
#include "sim/core/vectors.hpp"
#include "sim/files/cells.hpp"
#include "sim/files/raster/raster.hpp"
#include "sim/files/table.hpp"

namespace spume {
namespace {

// By their names, or else the first three.
std::array<const Table::Column*, 3> coordinate_columns(const Table& table) {
    const std::array<std::vector<std::string>, 3> names{
        {{"x", "e", "east", "easting", "lon", "long", "longitude"},
         {"y", "n", "north", "northing", "lat", "latitude"},
         {"z", "elev", "elevation", "height", "level", "altitude"}}};
    const std::vector<Table::Column>& all = table.columns();
    if (all.size() < 3)
        scene_file::refuse(table.file_name(),
                           "this is no ESRI grid, GeoTIFF, or table of x, y and z; export it as one");
    std::array<const Table::Column*, 3> found{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto named = std::ranges::find_if(all, [&](const Table::Column& column) {
            return std::ranges::count(names.at(axis), in_lower_case(column.name.substr(
                                                          0, column.name.find_first_of(" _([")))) > 0;
        });
        if (named != all.end()) found.at(axis) = &*named;
    }
    const auto lacking = std::ranges::count(found, nullptr);
    if (lacking > 0 && all.size() > 3)
        scene_file::refuse(table.file_name(),
                           "it has over three columns; head those that count with x, y and z");
    if (lacking > 0 && (found[0] != &all[1] || found[1] != all.data()))
        found = {all.data(), &all[1], nullptr};
    if (lacking > 0) found[2] = &all[2];
    for (const Table::Column* column : found) {
        if (!column->problem.empty())
            throw Error(ExitCode::bad_input, table.file_name() + ':' + column->problem);
    }
    return found;
}

// How many lines of an even grid the points lie on along this axis, if they do.
std::optional<double> grid_lines(const std::vector<Vec3>& points, int axis, double size) {
    std::vector<double> places(points.size());
    std::ranges::transform(points, places.begin(), [&](const Vec3& point) { return point[axis]; });
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    const auto gaps = static_cast<double>(places.size() - 1);
    // Coordinates may be rounded.
    for (double line = 0; const double place : places) {
        if (std::abs((place - places.front()) / size * gaps - line++) > 0.05) return std::nullopt;
    }
    return gaps + 1;
}

void paint_triangle(const std::array<Vec3, 3>& corners, Raster& raster) {
    const auto& [a, b, c] = corners;
    const auto turn = [](const Vec3& from, const Vec3& to, const Vec3& point) {
        return glm::cross(to - from, point - from).z;
    };
    const double area = turn(a, b, c);
    const glm::ivec3 low = glm::max(glm::ceil(glm::min(a, glm::min(b, c)) - 1e-6), 0.0);
    const glm::ivec3 high = glm::floor(glm::max(a, glm::max(b, c)) + 1e-6);
    for (int row = low.y; row <= high.y && area != 0; ++row) {
        for (int column = low.x; column <= high.x; ++column) {
            const Vec3 node(column, row, 0);
            const Vec3 shares = Vec3(turn(b, c, node), turn(c, a, node), turn(a, b, node)) / area;
            if (least_of(shares) > -1e-6)
                raster.heights[row * raster.columns + column] =
                    static_cast<float>(glm::dot(shares, Vec3(a.z, b.z, c.z)));
        }
    }
}

// By Delaunay's triangles. The points are in the raster's cells.
void paint_triangles(const std::vector<Vec3>& points, Raster& raster) {
    std::vector<double> places;
    for (const Vec3& point : points) places.insert(places.end(), {point.x, point.y});
    const auto release = [](qhT* hull) {
        int unfreed = 0;
        qh_freeqhull(hull, False);
        qh_memfreeshort(hull, &unfreed, &unfreed);
    };
    qhT state;
    const std::unique_ptr<FILE, int (*)(FILE*)> unheard(std::fopen("/dev/null", "w"), std::fclose);
    qh_zero(&state, unheard.get());
    const std::unique_ptr<qhT, decltype(release)> owner(&state, release);
    std::string options = "qhull d Qbb Qc Qz Q12 Qt";
    if (qh_new_qhull(&state, 2, static_cast<int>(points.size()), places.data(), False, options.data(),
                     nullptr, unheard.get()) != 0)
        throw Error(ExitCode::bad_input, "the points lie on one line; give some that cover an area");
    for (facetT* facet = state.facet_list; facet->next != nullptr; facet = facet->next) {
        if (facet->upperdelaunay) continue;
        const auto corner = [&](int which) {
            return points.at(qh_pointid(&state, SETelemt_(facet->vertices, which, vertexT)->point));
        };
        paint_triangle({corner(0), corner(1), corner(2)}, raster);
    }
}

}  // namespace

Raster read_xyz_table(std::string_view bytes, const std::string& file_name) {
    const Table table(bytes, file_name, "x", false);
    const auto [x, y, z] = coordinate_columns(table);
    std::vector<Vec3> points;
    Box box = no_box;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const Vec3& point = points.emplace_back(x->values[row], y->values[row],
                                                z->values[row] == -9999 ? NAN : z->values[row]);
        if (!std::isfinite(point.x + point.y))
            scene_file::refuse(table.place(row), "x or y is missing; mend or remove the row");
        box = united(box, {point, point});
    }
    if (points.empty()) scene_file::refuse(file_name, "it has no points; export it again");
    const glm::dvec2 size = box.max - box.min;
    if (!(size.x > 0 && size.y > 0))
        scene_file::refuse(file_name, "the points lie on one line; give some that cover an area");

    const auto count = static_cast<double>(points.size());
    glm::dvec2 lines(grid_lines(points, 0, size.x).value_or(0), grid_lines(points, 1, size.y).value_or(0));
    const bool is_grid = lines.x * lines.y > 0 && lines.x * lines.y < 10 * count;
    // Scattered points are sampled several times as finely as they lie, since they crowd where it matters.
    if (!is_grid) lines = 2.0 + glm::floor(size * std::sqrt(std::max(4 * count, 1e6) / (size.x * size.y)));
    Raster raster(lines.x, lines.y);
    raster.first = box.min;
    raster.step = size / (lines - 1.0);
    raster.has_depths = in_lower_case(z->name).starts_with("depth");
    raster.is_in_degrees = in_lower_case(x->name).starts_with("lon");
    std::erase_if(points, [](const Vec3& point) { return !std::isfinite(point.z); });
    if (points.size() < 3)
        scene_file::refuse(file_name, "under three of its points have a height; export another area");
    for (Vec3& point : points) point = {(glm::dvec2(point) - raster.first) / raster.step, point.z};
    if (!is_grid) {
        paint_triangles(points, raster);
        return raster;
    }
    for (const Vec3& point : points)
        raster.heights[std::lround(point.y) * raster.columns + std::lround(point.x)] =
            static_cast<float>(point.z);
    return raster;
}

}  // namespace spume
