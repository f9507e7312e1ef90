#include "render/camera.hpp"

#include <algorithm>
#include <glm/glm.hpp>

#include "sim/core/limits.hpp"
#include "sim/scene/survey.hpp"

namespace spume::render {

Box stage_bounds(const Scene& scene) {
    // With nothing to hold it, the fluid needs all its room.
    return scene.solids.empty() ? scene.domain : contents_bounds(scene);
}

Camera::Camera(const Scene& scene, const CameraSettings& settings, glm::dvec2 size)
    : settings_(settings), size_(size), flat_(scene.dimensions == 2), spacing_(scene.spacing) {
    if (!flat_) {
        const double azimuth = glm::radians(settings.azimuth);
        const double elevation = glm::radians(settings.elevation);
        forward_ = -Vec3(std::cos(elevation) * glm::dvec2(std::cos(azimuth), std::sin(azimuth)),
                         std::sin(elevation));
        right_ = {-std::sin(azimuth), std::cos(azimuth), 0};
        up_ = glm::cross(right_, forward_);
    }
    frame(stage_bounds(scene));
    distance_ = settings.distance.value_or(distance_);
}

// Perspective makes the near side of the box the larger, so its centre is not the middle of its picture.
void Camera::frame(const Box& box) {
    const glm::dvec2 room = 0.5 * size_ * glm::dvec2(0.88, 0.77);  // the rest is for the legend
    target_ = settings_.target.value_or((box.min + box.max) / 2.0);
    for (int round = 0; round < 4; ++round) {
        distance_ = 0;
        for (const Vec3& corner : corners_of(box)) {
            const Vec3 offset = corner - target_;
            const glm::dvec2 across =
                glm::abs(glm::dvec2(glm::dot(offset, right_), glm::dot(offset, up_))) / room;
            const double depth = std::max(across.x, across.y) * focal_length();
            distance_ = std::max(distance_, depth - glm::dot(offset, forward_));
        }
        if (settings_.target) return;
        glm::dvec2 low = size_;
        glm::dvec2 high(0);
        for (const Vec3& corner : corners_of(box)) {
            const glm::dvec2 pixel = pixel_of(corner).value_or(size_ / 2.0);
            low = glm::min(low, pixel);
            high = glm::max(high, pixel);
        }
        target_ = point_at((low + high) / 2.0, target_);
    }
}

double Camera::focal_length() const {
    return 0.5 * size_.y / std::tan(glm::radians(settings_.field_of_view) / 2);
}

double Camera::pixels_per_metre(const Vec3& point) const {
    return focal_length() / (flat_ ? distance_ : glm::dot(point - eye(), forward_));
}

std::optional<glm::dvec2> Camera::pixel_of(const Vec3& point) const {
    const Vec3 offset = point - eye();
    if (glm::dot(offset, forward_) <= 0) return std::nullopt;
    return size_ / 2.0 +
           pixels_per_metre(point) * glm::dvec2(glm::dot(offset, right_), -glm::dot(offset, up_));
}

Vec3 Camera::point_at(glm::dvec2 pixel, const Vec3& reference) const {
    const glm::dvec2 across = (pixel - size_ / 2.0) / pixels_per_metre(reference);
    return target_ + glm::dot(reference - target_, forward_) * forward_ + across.x * right_ - across.y * up_;
}

Vec3 Camera::sight_towards(const Vec3& point) const {
    return flat_ ? forward_ : glm::normalize(point - eye());
}

CameraSettings Camera::settings_at(const Vec3& target, double distance) const {
    CameraSettings settings = settings_;
    settings.target = glm::clamp(target, -scene_limits::coordinate, scene_limits::coordinate);
    settings.distance = distance;
    return settings;
}

CameraSettings Camera::orbited(glm::dvec2 drag) const {
    if (flat_) return panned(drag);
    const glm::dvec2 degrees = 200.0 * drag / size_.y;
    CameraSettings settings = settings_at(target_, distance_);
    settings.azimuth = std::remainder(settings.azimuth - degrees.x, 360);
    settings.elevation = std::clamp(settings.elevation + degrees.y, -90.0, 90.0);
    return settings;
}

CameraSettings Camera::panned(glm::dvec2 drag) const {
    return settings_at(point_at(size_ / 2.0 - drag, target_), distance_);
}

// What is under the pointer stays there.
CameraSettings Camera::zoomed(double notches, glm::dvec2 towards) const {
    const double farthest = std::min(1e6 * spacing_, scene_limits::coordinate);
    const double distance = std::min(std::max(distance_ * std::pow(0.85, notches), 8 * spacing_), farthest);
    return settings_at(glm::mix(point_at(towards, target_), target_, distance / distance_), distance);
}

}  // namespace spume::render
