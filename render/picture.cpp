#include "render/picture.hpp"

#include <stb/stb_image_write.h>

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <new>
#include <string>

#include "sim/files/text_file.hpp"

namespace spume::render {

Colour srgb(const glm::vec3& linear) {
    return glm::round(255.0F * glm::min(glm::convertLinearToSRGB(linear), 1.0F));
}

std::string encode_png(const Picture& picture) {
    std::string png;
    const auto keep = [](void* target, void* bytes, int count) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), count);
    };
    if (stbi_write_png_to_func(keep, &png, picture.size.x, picture.size.y, 3, picture.pixels.data(), 0) ==
        0) {
        throw std::bad_alloc();
    }
    return png;
}

void write_png(const std::filesystem::path& file, const Picture& picture) {
    write_text_file(file, encode_png(picture));
}

}  // namespace spume::render
