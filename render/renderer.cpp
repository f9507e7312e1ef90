#include "render/renderer.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <glm/vector_relational.hpp>
#include <utility>

#include "sim/geometry/links.hpp"

namespace spume::render {

Renderer::Renderer(Gpu& gpu, const Scene& scene) : gpu_(gpu), scale_(scene, scene.view.color) {
    set_scene(scene);
}

void Renderer::set_scene(const Scene& scene) {
    scene_ = scene;
    plain_mesh_ = mesh_solids(scene);
    loads_.reset();
    mesh_shows_.reset();
    set_poses({}, {});
    set_quantity(scale_.quantity);
    is_current_ = false;
}

void Renderer::set_poses(const std::vector<Pose>& poses, const std::vector<Vec3>& line_nodes) {
    poses_.clear();
    std::vector<glm::vec4> packed;
    for (const Solid& solid : scene_.solids) {
        const Pose& pose = poses_.emplace_back(poses.size() == scene_.solids.size() ? poses[poses_.size()]
                                                                                    : Pose{solid.center});
        packed.emplace_back(pose.orientation.x, pose.orientation.y, pose.orientation.z, pose.orientation.w);
        packed.emplace_back(pose.place_of(scene_.origin() - solid.center) - scene_.origin(), 0);
    }
    for (const auto& stroke : strokes_of_links(scene_, poses_, line_nodes)) {
        for (const Vec3& point : stroke)
            packed.insert(packed.end(), {{0, 0, 0, 1}, {point - scene_.origin(), 0}});
    }
    still_pose_ = packed.size() / 2;
    packed.insert(packed.end(), {{0, 0, 0, 1}, {0, 0, 0, 0}});
    solid_poses_.assign(std::as_bytes(std::span(packed)));
}

void Renderer::set_quantity(Quantity quantity) {
    scale_ = ColourScale(scene_, quantity);
    colours_.assign(std::as_bytes(std::span(scale_.colours)));
}

void Renderer::set_cloud(const Cloud& cloud) {
    if (cloud.quantity != scale_.quantity) set_quantity(cloud.quantity);
    dots_.reserve(cloud.dots.size_bytes());
    staged_dots_.reserve(cloud.dots.size_bytes());
    ids_.resize(cloud.ids.size());
    // In parallel, since one core would take longer to copy than the device takes to render.
    auto* const staged = reinterpret_cast<glm::vec4*>(staged_dots_->mapped());
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, ids_.size(), 1 << 15), [&](const auto& part) {
        std::copy_n(&cloud.dots[part.begin()], part.size(), staged + part.begin());
        std::copy_n(&cloud.ids[part.begin()], part.size(), &ids_[part.begin()]);
    });
    if (scene_.has_moving_solids()) set_poses(cloud.poses, cloud.line_nodes);
    if (std::exchange(loads_, cloud.solids) != cloud.solids) mesh_shows_.reset();
    time_ = cloud.time;
    dots_are_new_ = true;
    is_current_ = false;
}

std::span<const glm::vec4> Renderer::dots() const {
    return {reinterpret_cast<const glm::vec4*>(staged_dots_->mapped()), ids_.size()};
}

// The cloud may still hold the quantity that was shown before, to which the view's range does not apply.
Interval Renderer::colour_range() const {
    const bool applies = shot_.view.color == scale_.quantity && scale_.quantity != Quantity::material;
    return applies ? shot_.view.range.value_or(scale_.expected) : scale_.expected;
}

void Renderer::colour_solids(const ViewSettings& view) {
    const SolidColour shown = loads_ ? view.solids : SolidColour::plain;
    solids_scale_.reset();
    if (shown != SolidColour::plain) {
        ColourScale& scale = solids_scale_.emplace(*loads_, shown);
        scale.expected = view.solids_range.value_or(scale.expected);
        solids_colours_.assign(std::as_bytes(std::span(scale.colours)));
        parameters_.solids_low = static_cast<float>(scale.expected.low);
        parameters_.solids_span = static_cast<float>(scale.expected.high - scale.expected.low);
        parameters_.solids_colours = solids_colours_->address();
    }
    if (std::exchange(mesh_shows_, shown) == shown) return;
    mesh_ = shown == SolidColour::plain
                ? plain_mesh_
                : with_loads(plain_mesh_, *loads_,
                             shown == SolidColour::pressure ? loads_->pressure : loads_->max_pressure, scene_,
                             still_pose_);
    const std::vector<Corner> corners = std::move(mesh_.corners);
    solids_.assign(std::as_bytes(std::span(corners)));
}

void Renderer::paint(const Shot& shot) {
    if (is_current_ && shot == shot_) return;
    is_current_ = false;
    shot_ = shot;
    parameters_ = parameters_of(shot, scene_);
    colour_solids(shot.view);
    const Interval range = colour_range();
    parameters_.colour_low = static_cast<float>(range.low);
    parameters_.colour_span = static_cast<float>(range.high - range.low);
    parameters_.dots = dots_->address();
    parameters_.colours = colours_->address();
    parameters_.solids = solids_->address();
    parameters_.poses = solid_poses_->address();
    layers_.attach(parameters_);

    gpu_.run([&](VkCommandBuffer commands) {
        if (std::exchange(dots_are_new_, false))
            dots_.copy_from(commands, staged_dots_, {.size = dots().size_bytes()});
        layers_.clear(commands);
        shaders_.begin(commands, parameters_);
        paint_solids(commands);
        if (scene_.dimensions == 3)
            shaders_.rasterise(commands, shaders_.spheres, sphere_dispatch(light_view, find_depth));
        shaders_.rasterise(commands, shaders_.spheres, sphere_dispatch(camera_view, find_depth));
        if (shot.view.style == Style::water) {
            paint_water(commands);
        } else {
            shaders_.rasterise(commands, shaders_.spheres, sphere_dispatch(camera_view, claim_pixels));
        }
        shaders_.rasterise(commands, shaders_.triangles,
                           {camera_view, add_veil, mesh_.glass.first, mesh_.glass.count});
        shaders_.rasterise(commands, shaders_.edges,
                           {camera_view, add_veil, mesh_.edges.first, mesh_.edges.count});
        shaders_.full_screen(commands, shaders_.backdrop, parameters_.views[camera_view].size);
        shaders_.full_screen(commands, shaders_.shade, shot.size);
    });
    is_current_ = true;
}

// Spheres touch their neighbours. For a surface or a shadow they overlap, so that no ray slips between.
Dispatch Renderer::sphere_dispatch(uint view, uint job) const {
    const bool overlap = view == light_view || shot_.view.style == Style::water;
    const float touching = scene_.dimensions == 3 ? 0.56F : 0.64F;
    return {.view = view, .job = job, .count = shown_particles(), .radius = overlap ? 0.85F : touching};
}

void Renderer::paint_solids(VkCommandBuffer commands) const {
    const auto [first, count] = mesh_.opaque;
    if (scene_.dimensions == 3)
        shaders_.rasterise(commands, shaders_.triangles, {light_view, find_depth, first, count});
    shaders_.rasterise(commands, shaders_.triangles, {camera_view, find_depth, first, count});
    shaders_.rasterise(commands, shaders_.triangles, {camera_view, claim_pixels, first, count});
}

void Renderer::paint_water(VkCommandBuffer commands) const {
    shaders_.rasterise(commands, shaders_.thickness,
                       {.view = thickness_view, .count = static_cast<uint>(ids_.size()), .radius = 1.4F});
    if (scene_.dimensions == 2) return;
    // The backdrop is not painted yet, so its layer is free.
    const Words depth = layers_.fluid_depth->address();
    const Words spare = layers_.backdrop->address();
    const glm::ivec2 size = parameters_.views[camera_view].size;
    for (const float radius : {3.0F, 2.0F, 0.7F}) {
        shaders_.full_screen(commands, shaders_.smooth_depth, size,
                             {.radius = radius, .direction = {1, 0}, .source = depth, .target = spare});
        shaders_.full_screen(commands, shaders_.smooth_depth, size,
                             {.radius = radius, .direction = {0, 1}, .source = spare, .target = depth});
    }
}

std::optional<std::size_t> Renderer::particle_at(glm::ivec2 pixel) {
    if (glm::any(glm::lessThan(pixel, glm::ivec2(0))) || glm::any(glm::greaterThanEqual(pixel, shot_.size))) {
        return std::nullopt;
    }
    paint(shot_);
    const glm::u64vec2 sample = pixel * shot_.samples;
    const std::size_t offset = sizeof(uint) * (sample.y * parameters_.views[camera_view].size.x + sample.x);
    DynamicBuffer words(gpu_, vulkan::MemoryKind::host);
    words.reserve(3 * sizeof(uint));
    gpu_.run([&](VkCommandBuffer commands) {
        layers_.fluid_depth.fill(commands, nothing);
        layers_.fluid_index.fill(commands, nothing);
        shaders_.begin(commands, parameters_);
        for (const uint job : {find_depth, claim_pixels}) {
            Dispatch easy_to_hit = sphere_dispatch(camera_view, job);
            easy_to_hit.radius = 0.75F;
            shaders_.rasterise(commands, shaders_.spheres, easy_to_hit);
        }
        words.copy_from(commands, layers_.fluid_index, {offset, 0, sizeof(uint)});
        words.copy_from(commands, layers_.fluid_depth, {offset, sizeof(uint), sizeof(uint)});
        words.copy_from(commands, layers_.solid_depth, {offset, 2 * sizeof(uint), sizeof(uint)});
    });
    const auto& [particle, depth, solid_depth] =
        *reinterpret_cast<const std::array<uint, 3>*>(words->mapped());
    return depth < solid_depth && particle != nothing ? std::optional<std::size_t>(particle) : std::nullopt;
}

}  // namespace spume::render
