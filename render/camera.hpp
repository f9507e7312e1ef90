#pragma once

#include <optional>

#include "sim/scene/scene.hpp"

namespace spume::render {

// The part of a scene where things happen.
Box stage_bounds(const Scene& scene);

// A scene's camera, set up for a picture of a given size. Pixels count from the top left corner.
class Camera {
  public:
    // What the settings leave open is chosen so that the picture holds the whole scene.
    Camera(const Scene& scene, const CameraSettings& settings, glm::dvec2 size);

    // None if the point is behind the camera.
    std::optional<glm::dvec2> pixel_of(const Vec3& point) const;
    Vec3 sight_towards(const Vec3& point) const;
    // The point that the pixel shows, if it is as far ahead as `reference`.
    Vec3 point_at(glm::dvec2 pixel, const Vec3& reference) const;

    // The settings after a movement of the mouse, in pixels or notches of its wheel.
    CameraSettings orbited(glm::dvec2 drag) const;
    CameraSettings panned(glm::dvec2 drag) const;
    CameraSettings zoomed(double notches, glm::dvec2 towards) const;

    bool is_flat() const { return flat_; }
    const Vec3& target() const { return target_; }
    Vec3 eye() const { return target_ - distance_ * forward_; }
    const Vec3& right() const { return right_; }
    const Vec3& up() const { return up_; }
    const Vec3& forward() const { return forward_; }
    double focal_length() const;  // pixels
    double pixels_per_metre(const Vec3& point) const;

  private:
    void frame(const Box& box);
    CameraSettings settings_at(const Vec3& target, double distance) const;

    CameraSettings settings_;
    glm::dvec2 size_;
    bool flat_;
    double spacing_;
    Vec3 right_{1, 0, 0};
    Vec3 up_{0, 1, 0};
    Vec3 forward_{0, 0, -1};
    Vec3 target_{0};
    double distance_ = 0;
};

}  // namespace spume::render
