#pragma once

#include "render/camera.hpp"
#include "render/shaders/parameters.h"

namespace spume::render {

// One picture to be painted.
struct Shot {
    ViewSettings view;
    glm::ivec2 size{0};
    int samples = 1;       // along each side of a pixel
    float line_width = 1;  // pixels

    bool operator==(const Shot&) const = default;

    Camera camera(const Scene& scene) const { return {scene, view.camera, size}; }
};

// Places the camera, the light and the ground. The colours and the buffers are left to the caller.
Parameters parameters_of(const Shot& shot, const Scene& scene);

}  // namespace spume::render
