#include "sim/shapes/height_field.hpp"

#include <cmath>
#include <deque>

namespace spume {
namespace {

// No ground lies so far from the sea's level. Such numbers stand for no data, in files that do not say so.
bool is_height(float value) {
    return std::abs(value) < 1e7F && value != -32768.0F && value != -32767.0F;
}

// The nodes with no data that a way leads to from the edge of the grid.
std::vector<bool> outside_of(const std::vector<float>& heights, const glm::ivec2& nodes) {
    std::vector<bool> is_outside(heights.size());
    std::deque<glm::ivec2> front;
    const auto visit = [&](const glm::ivec2& node) {
        if (node.x < 0 || node.y < 0 || node.x >= nodes.x || node.y >= nodes.y) return;
        const std::size_t index = static_cast<std::size_t>(node.y) * nodes.x + node.x;
        if (is_outside[index] || !std::isnan(heights[index])) return;
        is_outside[index] = true;
        front.push_back(node);
    };
    for (int along = 0; along < std::max(nodes.x, nodes.y); ++along) {
        for (const glm::ivec2& node :
             {glm::ivec2{along, 0}, {along, nodes.y - 1}, {0, along}, {nodes.x - 1, along}})
            visit(node);
    }
    for (; !front.empty(); front.pop_front()) {
        for (const glm::ivec2& step : {glm::ivec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
            visit(front.front() + step);
    }
    return is_outside;
}

}  // namespace

HeightField::HeightField(const Raster& raster, const Vec3& scale, const Vec3& translate, double spacing)
    : datum_(translate.z) {
    average(raster, scale, translate, spacing);
    continue_to_edges();
    fill_holes();
    for (int row = 0; row < nodes().y; ++row) {
        for (int column = 0; column < nodes().x; ++column) {
            if (const Vec3 point = node({column, row}); !std::isnan(point.z))
                box_ = united(box_, {point, point});
        }
    }
}

// A node stands in the middle of each block of cells, and one more on each edge of the raster.
void HeightField::average(const Raster& raster, const Vec3& scale, const Vec3& translate, double spacing) {
    const std::array counts{raster.columns, raster.rows};
    std::array<std::size_t, 2> block{};
    for (int axis = 0; axis < 2; ++axis) {
        const auto count = static_cast<double>(counts.at(axis));
        const double step = scale[axis] * raster.step[axis];
        const double low =
            scale[axis] * raster.first[axis] + translate[axis] + std::min(step * (count - 1), 0.0);
        const double cells = std::clamp(std::floor(spacing / std::abs(step)), 1.0, std::floor(count / 2));
        block.at(axis) = static_cast<std::size_t>(cells);
        std::vector<double>& lines = lines_.at(axis);
        lines.push_back(low - std::abs(step) / 2);
        for (std::size_t first = 0; first < counts.at(axis); first += block.at(axis)) {
            const std::size_t last = std::min(first + block.at(axis), counts.at(axis)) - 1;
            lines.push_back(low + std::abs(step) * static_cast<double>(first + last) / 2);
        }
        lines.push_back(low + std::abs(step) * (count - 0.5));
    }

    const std::size_t width = lines_[0].size();
    heights_.assign(width * lines_[1].size(), NAN);
    for (std::size_t first = 0; first < raster.rows; first += block[1]) {
        std::vector<glm::dvec2> sums(width);
        for (std::size_t row = first; row < std::min(first + block[1], raster.rows); ++row) {
            const std::size_t stored = raster.step.y < 0 ? raster.rows - 1 - row : row;
            for (std::size_t column = 0; column < raster.columns; ++column) {
                const float height = raster.heights[stored * raster.columns + column];
                if (is_height(height)) sums[1 + column / block[0]] += glm::dvec2(height, 1);
            }
        }
        for (std::size_t column = 0; column < width; ++column)
            heights_[(1 + first / block[1]) * width + column] =
                static_cast<float>(scale.z * sums[column].x / sums[column].y);
    }
}

void HeightField::continue_to_edges() {
    const std::array<long, 2> strides{1, nodes().x};
    for (int axis = 0; axis < 2; ++axis) {
        const std::vector<double>& lines = lines_.at(axis);
        for (const auto& [edge, inward] : {std::pair{0, 1}, std::pair{nodes()[axis] - 1, -1}}) {
            const double beyond =
                (lines[edge] - lines[edge + inward]) / (lines[edge + inward] - lines[edge + 2 * inward]);
            for (long across = 0; across < nodes()[1 - axis]; ++across) {
                const auto at = [&](int line) -> float& {
                    return heights_[across * strides.at(1 - axis) + line * strides.at(axis)];
                };
                const float rise = at(edge + inward) - at(edge + 2 * inward);
                at(edge) = at(edge + inward) + (std::isnan(rise) ? 0 : static_cast<float>(beyond) * rise);
            }
        }
    }
}

// By straight lines across the hole along each axis, of which the shorter counts more. So a plane stays one.
void HeightField::fill_holes() {
    const std::vector<bool> is_outside = outside_of(heights_, nodes());
    std::vector<std::size_t> holes;
    for (std::size_t index = 0; index < heights_.size(); ++index) {
        if (std::isnan(heights_[index]) && !is_outside[index]) holes.push_back(index);
    }
    std::vector<glm::dvec2> sums(holes.size());
    for (const std::size_t stride : {std::size_t{1}, lines_[0].size()}) {
        for (const std::size_t first : holes) {
            if (std::isnan(heights_[first - stride])) continue;
            std::size_t span = 1;
            while (std::isnan(heights_[first + span * stride])) ++span;
            const auto length = static_cast<double>(span + 1);
            for (std::size_t step = 0; step < span; ++step) {
                const double height =
                    glm::mix<double>(heights_[first - stride], heights_[first + span * stride],
                                     static_cast<double>(step + 1) / length);
                sums[std::ranges::lower_bound(holes, first + step * stride) - holes.begin()] +=
                    glm::dvec2(height, 1) / (length * length);
            }
        }
    }
    for (std::size_t hole = 0; hole < holes.size(); ++hole)
        heights_[holes[hole]] = static_cast<float>(sums[hole].x / sums[hole].y);
    filled_nodes_ = holes.size();
}

glm::ivec2 HeightField::cell_at(const glm::dvec2& place) const {
    const auto along = [&](int axis) {
        const std::vector<double>& lines = lines_.at(axis);
        return std::upper_bound(lines.begin() + 1, lines.end() - 1, place[axis]) - lines.begin() - 1;
    };
    return {along(0), along(1)};
}

double HeightField::height_at(const glm::dvec2& place) const {
    const glm::ivec2 cell = cell_at(place);
    const Vec3 low = node(cell);
    const Vec3 high = node(cell + 1);
    const glm::dvec2 share = (place - glm::dvec2(low)) / glm::dvec2(high - low);
    const auto [less, more] = std::minmax(share.x, share.y);
    if (less < -1e-6 || more > 1 + 1e-6) return NAN;
    const double between = node(cell + (share.x > share.y ? glm::ivec2(1, 0) : glm::ivec2(0, 1))).z;
    return low.z + more * (between - low.z) + less * (high.z - between);
}

Surface HeightField::surface_in(const Box& window, int most_across) const {
    const glm::ivec2 first = cell_at(window.min);
    const glm::ivec2 last = cell_at(window.max) + 1;
    const glm::ivec2 stride = (last - first - 1) / most_across + 1;
    const glm::ivec2 cells = (last - first - 1) / stride + 1;
    const auto corner = [&](const glm::ivec2& index) { return node(glm::min(first + index * stride, last)); };

    Surface surface;
    // Of the vertices in the two rows at hand, once they have one.
    constexpr std::uint32_t none = ~0U;
    std::array numbers{std::vector(cells.x + 1, none), std::vector(cells.x + 1, none)};
    for (int row = 0; row < cells.y; ++row) {
        const auto add = [&](const std::array<glm::ivec2, 3>& corners) {
            const Vec3 heights(corner(corners[0]).z, corner(corners[1]).z, corner(corners[2]).z);
            if (std::isnan(heights.x + heights.y + heights.z) || least_of(heights) > window.max.z) return;
            std::ranges::transform(
                corners, surface.triangles.emplace_back().begin(), [&](const glm::ivec2& index) {
                    std::uint32_t& number = numbers.at(index.y - row)[index.x];
                    if (number != none) return number;
                    surface.vertices.push_back(corner(index));
                    return number = static_cast<std::uint32_t>(surface.vertices.size() - 1);
                });
        };
        for (int column = 0; column < cells.x; ++column) {
            add({{{column, row}, {column + 1, row}, {column + 1, row + 1}}});
            add({{{column, row}, {column + 1, row + 1}, {column, row + 1}}});
        }
        numbers = {std::move(numbers[1]), std::vector(cells.x + 1, none)};
    }
    return surface;
}

}  // namespace spume
