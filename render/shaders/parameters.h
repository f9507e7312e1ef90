// All that the painting shaders see, in one layout for C++ and GLSL. Positions are relative to the scene's
// origin, in metres.
#ifndef SPUME_RENDER_PARAMETERS_H
#define SPUME_RENDER_PARAMETERS_H

#ifdef __cplusplus
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace spume::render {
using uint = std::uint32_t;
using glm::ivec2, glm::vec4;
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define DECLARE_BUFFER(Name, Element, alignment) using Name = std::uint64_t
#else
#extension GL_EXT_buffer_reference : require
#define DECLARE_BUFFER(Name, Element, alignment)                                       \
    layout(buffer_reference, std430, buffer_reference_align = alignment) buffer Name { \
        Element at[];                                                                  \
    }
#endif

struct Corner {
    vec4 position;  // as drawn; w: its solid
    vec4 normal;    // w: on a terrain, 1 and its height in intervals of the contours; else 0, or one of these
};

// A triangle that shows a pressure has that in the place of the normal's x. A container's is seen from within
// only.
const float loaded = -1.0F;
const float loaded_within = -2.0F;

DECLARE_BUFFER(Words, uint, 4);
DECLARE_BUFFER(Vectors, vec4, 16);
DECLARE_BUFFER(Corners, Corner, 16);

// A grid of pixels, and the rays through them. A depth is a float's bits: the distance along `forward`.
struct View {
    vec4 eye;
    vec4 right;
    vec4 up;
    vec4 forward;
    ivec2 size;
    float scale;  // pixels for a unit of slope, or for a metre without perspective
    uint perspective;
    Words solid_depth;
    Words fluid_depth;
};

const uint camera_view = 0U;
const uint light_view = 1U;
const uint thickness_view = 2U;  // the camera's, with larger pixels

const uint nothing = 0xffffffffU;  // as a depth or an index
const uint colour_steps = 256U;
const float contours = 16.0F;  // from the foot of a terrain to its top
const uint group_side = 8U;
const float thickness_unit = 1.0F / 4096.0F;  // of the spacing

struct Parameters {
    View views[3];
    vec4 clip;    // a point p is hidden if dot(clip, (p, 1)) > 0
    vec4 ground;  // the point under the middle of the scene; w: the scene's size
    vec4 grid;    // x, y: a crossing of its lines; z: their interval

    float spacing;
    float fluid_size;  // the side of a cube that holds it all
    float colour_low;
    float colour_span;
    float solids_low;
    float solids_span;
    uint samples;  // of the camera's view, along a side of the picture's pixel
    uint water;
    float line_width;  // pixels
    uint batch;        // the most things in a dispatch, and the most tiles

    Vectors dots;
    Vectors colours;
    Vectors solids_colours;
    Corners solids;
    Vectors poses;  // for each solid a rotation about the origin, and a shift
    Words tiles;    // two counts and two lists: see cover.glsl
    Words solid_index;
    Words fluid_index;
    Words veil_before;  // the opacity of glass and lines in front of the fluid, in 255ths
    Words veil_behind;
    Words thickness;
    Words backdrop;
    Words picture;
};

// What a shader that covers pixels does with them.
const uint find_depth = 0U;
const uint claim_pixels = 1U;
const uint add_veil = 2U;

struct Dispatch {
    uint view;
    uint job;
    uint first;  // of the things to draw
    uint count;
    uint in_tiles;
    float radius;  // in spacings
    ivec2 direction;
    Words source;
    Words target;
};

#ifdef __cplusplus
}  // namespace spume::render
#endif

#endif
