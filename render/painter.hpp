#pragma once

#include "render/brushes.hpp"
#include "render/colour_scale.hpp"
#include "render/layers.hpp"
#include "render/shot.hpp"
#include "render/solid_mesh.hpp"
#include "sim/analysis/cloud.hpp"

namespace spume::render {

// Paints the fluid and the solids. It uses compute shaders alone, which beat the rasteriser at many tiny
// balls, and are all that a data centre's card is good at.
class Painter {
  public:
    Painter(Gpu& gpu, const Scene& scene);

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
    std::span<const glm::vec4> dots() const;
    const std::vector<std::uint32_t>& ids() const { return ids_; }
    const ColourScale& colour_scale() const { return scale_; }
    // These three are of the last picture.
    const Shot& shot() const { return shot_; }
    Interval colour_range() const;
    const vulkan::Buffer& picture() const { return *layers_.picture; }

  private:
    void set_poses(const std::vector<Pose>& poses);
    void set_quantity(Quantity quantity);
    Dispatch balls(uint view, uint job) const;
    void paint_solids(VkCommandBuffer commands) const;
    void paint_water(VkCommandBuffer commands) const;

    Gpu& gpu_;
    Brushes brushes_{gpu_};
    Layers layers_{gpu_};
    Store solids_{gpu_}, solid_poses_{gpu_}, colours_{gpu_}, dots_{gpu_};
    Store staged_dots_{gpu_, vulkan::MemoryKind::host};
    Scene scene_;
    SolidMesh mesh_;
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
