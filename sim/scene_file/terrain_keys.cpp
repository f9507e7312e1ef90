// Terrain, and pools.
#include "sim/files/text_file.hpp"
#include "sim/geometry/basin.hpp"
#include "sim/geometry/ground.hpp"
#include "sim/scene/survey.hpp"
#include "sim/scene_file/sections.hpp"
#include "sim/shapes/height_field.hpp"

namespace spume::scene_file {
namespace {

// Heights in metres make ground that is a few degrees wide seem a needle.
bool seems_in_degrees(const Raster& raster) {
    const glm::dvec2 size = glm::abs(raster.step) * glm::dvec2(raster.columns, raster.rows);
    if (std::abs(raster.first.x) > 360 || std::abs(raster.first.y) > 90 || raster.step.x > 0.02) return false;
    Interval range{HUGE_VAL, -HUGE_VAL};
    for (const double height : raster.heights) {
        if (std::abs(height) < 9000) range = {std::min(range.low, height), std::max(range.high, height)};
    }
    return range.high - range.low > 5 * std::max(size.x, size.y);
}

void check_units(const Entry& entry, const Raster& raster, const std::string& path) {
    const bool is_scaled = entry.find("scale").has_value();
    if (raster.has_depths && !entry.find("vertical_scale"))
        entry.at("file").fail(
            fmt::format("{} has depths, which grow downward; give vertical_scale: -1", path));
    if (raster.is_in_degrees || (!is_scaled && seems_in_degrees(raster))) {
        entry.at("file").fail(
            fmt::format("{} {} in degrees of longitude and latitude; reproject it to metres, as with "
                        "gdalwarp -t_srs and its UTM zone",
                        path, raster.is_in_degrees ? "is" : "seems to be"));
    }
    const bool are_heights_known =
        entry.find("vertical_scale") || raster.metres_in_height_unit == raster.metres_in_unit;
    if ((is_scaled || raster.metres_in_unit == 1) && are_heights_known) return;
    const auto name = [](double metres) {
        return metres == 1 ? "metres" : std::abs(metres - 0.3048) < 1e-4 ? "feet" : "another unit";
    };
    entry.at("file").fail(
        fmt::format("{} has a projection in {}, and heights that seem to be in {}; reproject it to metres, "
                    "or give scale: {:.10g} "
                    "and vertical_scale: {:.10g}",
                    path, name(raster.metres_in_unit), name(raster.metres_in_height_unit),
                    raster.metres_in_unit, raster.metres_in_height_unit));
}

void load_terrain(const Entry& entry, Terrain& terrain, double spacing) {
    const Entry name = entry.at("file");
    const std::string& path = terrain.file.path;
    Raster raster = blaming(name, "", [&] { return read_raster(*terrain.file.bytes, path); });
    for (const char* suffix : {".prj", ".PRJ"}) {
        const std::filesystem::path projection = std::filesystem::path(path).replace_extension(suffix);
        if (std::filesystem::is_regular_file(projection))
            apply_projection(blaming(name, "", [&] { return read_input(projection); }), raster);
    }
    check_units(entry, raster, path);
    if (!entry.find("vertical_scale")) terrain.vertical_scale = terrain.scale;
    terrain.heights = std::make_shared<HeightField>(
        raster, Vec3(terrain.scale, terrain.scale, terrain.vertical_scale), terrain.translate, spacing);
    const Box& box = terrain.heights->box();
    if (geometry::is_empty(box))
        name.fail(fmt::format("{} has no data in any cell; export another area", path));
    if (!(largest_of(glm::max(-box.min, box.max)) <= scene_limits::coordinate))
        name.fail(
            fmt::format("{} reaches past {:g} m; give a smaller scale", path, scene_limits::coordinate));
}

std::string extent_of_terrain(const Scene& scene) {
    const auto solid =
        std::ranges::find_if(scene.solids, [](const Solid& each) { return each.terrain.has_value(); });
    if (solid == scene.solids.end()) return "";
    const Box box = bounds(solid->shape, 3);
    return fmt::format(" (the terrain spans x = {:.9g} to {:.9g} and y = {:.9g} to {:.9g})", box.min.x,
                       box.max.x, box.min.y, box.max.y);
}

std::string why_dry(const Pool& pool, const Scene& scene) {
    for (const Solid& solid : scene.solids) {
        const double ground = solid.terrain ? solid.terrain->heights->height_at(pool.point) : NAN;
        if (ground > pool.level - scene.spacing / 2)
            return fmt::format(
                "the ground at its point is {:.6g} m high, and stays dry; raise the level, or move the point",
                ground);
    }
    return fmt::format(
        "its point is in a solid, or has no floor below the level{}; move it over a tank or the ground",
        extent_of_terrain(scene));
}

}  // namespace

Type terrain_keys(Terrain& terrain, Context& context) {
    const Keys keys{
        {"file", input_file(terrain.file, context), "",
         "An ESRI ASCII grid, a table of x, y and z, or a GeoTIFF. The path starts at the scene's folder.",
         required},
        {"scale", number(terrain.scale, 1e-9, 1e9), "", "Metres in a unit of the file: 0.3048 for feet."},
        {"vertical_scale", number(terrain.vertical_scale, -1e9, 1e9), "",
         "The same for its heights alone. It is negative for depths.", by_default("`scale`")},
        {"translate", point(terrain.translate, 3), "m", "After the scaling."},
    };
    return section(keys, [&](const Entry& entry) { load_terrain(entry, terrain, context.scene.spacing); });
}

void complete_terrain(const Entry& owner, const Terrain& terrain, Solid& solid, const Scene& scene) {
    for (const std::string_view key : {"motion", "floating"}) {
        if (const auto entry = owner.find(key))
            entry->fail("a terrain stays where it is; remove this, or draw a mesh");
    }
    if (solid.container)
        owner.at("container").fail("a terrain is solid below, and holds fluid as it is; remove this");
    Box extent = terrain.heights->box();
    solid.center = geometry::centre_of(extent);
    extent.min.z = std::min(extent.min.z, fluid_bounds(scene).min.z) - scene.spacing;
    solid.shape = geometry::bare_ground(solid, extent, scene.spacing);
}

Type pool_keys(Pool& pool, int dimensions) {
    const Keys keys{
        {"level", coordinate(pool.level), "m", "The height of its surface.", required},
        {"point", point(pool.point, dimensions - 1), "m", "A place in it, without the last coordinate.",
         required},
    };
    return section(keys,
                   [&pool, dimensions](const Entry& /*entry*/) { pool.point[dimensions - 1] = pool.level; });
}

void fill_pools(Scene& scene) {
    for (Fluid& fluid : scene.fluids) {
        if (!fluid.pool || fluid.pool->basin) continue;
        if (scene.solids.empty())
            refuse(fluid.where, "a pool needs something to hold it; add a container or a terrain");
        const auto basin = std::make_shared<geometry::Basin>(fluid, scene);
        if (geometry::is_empty(basin->box()))
            refuse(fluid.where, "this pool is empty: " + why_dry(*fluid.pool, scene));
        fluid.shape = basin->box();
        fluid.pool->basin = basin;
    }
}

}  // namespace spume::scene_file
