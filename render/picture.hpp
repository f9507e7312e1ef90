#pragma once

#include <filesystem>
#include <glm/gtc/type_precision.hpp>
#include <string>
#include <vector>

namespace spume::render {

using Colour = glm::u8vec3;  // sRGB

Colour srgb(const glm::vec3& linear);

struct Picture {
    glm::ivec2 size{0};
    std::vector<Colour> pixels;  // in rows from the top
};

std::string encode_png(const Picture& picture);
void write_png(const std::filesystem::path& file, const Picture& picture);

}  // namespace spume::render
