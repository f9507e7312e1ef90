#pragma once

#include "render/colour_scale.hpp"
#include "render/layers.hpp"
#include "render/shaders.hpp"
#include "render/shot.hpp"
#include "render/solid_mesh.hpp"
#include "sim/analysis/cloud.hpp"

namespace spume::render {

// Renders the fluid and the solids with compute shaders alone. They beat the hardware rasteriser at many tiny
// spheres, above all on a data centre's card.
class Renderer {
  public:
    Renderer(Gpu& gpu, const Scene& scene);

    void set_scene(const Scene& scene);
    // Takes a copy.
    void set_cloud(const Cloud& cloud);
    // Does nothing if the picture would be the same as the last.
    void paint(const Shot& shot);

    // The particle that a pixel of the last picture shows: an index into dots() and ids().
    std::optional<std::size_t> particle_at(glm::ivec2 pixel);

    const Scene& scene() const { return scene_; }
    double time() const { return time_; }
    // Where a point of a solid, as drawn, is now.
    Vec3 carried(const Vec3& point, std::size_t solid) const {
        return poses_[solid].place_of(point - scene_.solids[solid].center);
    }
    const std::vector<Pose>& poses() const { return poses_; }
    std::span<const glm::vec4> dots() const;
    const std::vector<std::uint32_t>& ids() const { return ids_; }
    const ColourScale& colour_scale() const { return scale_; }
    // These four are of the last picture.
    const Shot& shot() const { return shot_; }
    Interval colour_range() const;
    // None unless the solids are coloured. Its `expected` range is the one that is shown.
    const std::optional<ColourScale>& solids_scale() const { return solids_scale_; }
    const vulkan::Buffer& picture() const { return *layers_.picture; }

  private:
    void set_poses(const std::vector<Pose>& poses, const std::vector<Vec3>& line_nodes);
    void set_quantity(Quantity quantity);
    void colour_solids(const ViewSettings& view);
    uint shown_particles() const {
        return shot_.view.style == Style::hidden ? 0 : static_cast<uint>(ids_.size());
    }
    Dispatch sphere_dispatch(uint view, uint job) const;
    void paint_solids(VkCommandBuffer commands) const;
    void paint_water(VkCommandBuffer commands) const;

    Gpu& gpu_;
    Shaders shaders_{gpu_};
    Layers layers_{gpu_};
    DynamicBuffer solids_{gpu_}, solid_poses_{gpu_}, colours_{gpu_}, solids_colours_{gpu_}, dots_{gpu_};
    DynamicBuffer staged_dots_{gpu_, vulkan::MemoryKind::host};
    Scene scene_;
    SolidMesh plain_mesh_;
    SolidMesh mesh_;  // the ranges of what is on the device
    std::shared_ptr<const SolidsFrame> loads_;
    std::optional<SolidColour> mesh_shows_;  // none if it is out of date
    std::size_t still_pose_ = 0;
    std::optional<ColourScale> solids_scale_;
    ColourScale scale_;
    double time_ = 0;
    std::vector<Pose> poses_;
    std::vector<std::uint32_t> ids_;
    Shot shot_;
    Parameters parameters_{};
    bool is_current_ = false;
    bool dots_are_new_ = false;
};

}  // namespace spume::render
