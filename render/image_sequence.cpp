#include "render/image_sequence.hpp"

#include "sim/core/platform/output_file.hpp"
#include "sim/files/owned_files.hpp"

namespace spume::render {

std::vector<std::filesystem::path> ImageSequence::files() const {
    return files_named(folder_, [](std::string_view name) { return is_numbered(name, "frame_", ".png"); });
}

ImageSequence::ImageSequence(std::filesystem::path folder, bool overwrite) : folder_(std::move(folder)) {
    check_is_folder(folder_);
    if (!overwrite) check_is_free(folder_, "pictures", files());
}

void ImageSequence::add(Picture picture) {
    if (pictures_ == 0) {
        create_folder(folder_);
        remove_files(files());
    }
    writers_.start([file = folder_ / numbered("frame_", pictures_++, ".png"), picture = std::move(picture)] {
        write_png(file, picture);
    });
}

}  // namespace spume::render
