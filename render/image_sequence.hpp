#pragma once

#include <filesystem>

#include "render/picture.hpp"
#include "sim/files/background.hpp"

namespace spume::render {

// A folder of numbered pictures, frame_00000.png and onward, which are written in the background.
class ImageSequence {
  public:
    // Refuses a path that is no folder and, unless `overwrite` is set, one that holds such pictures. They are
    // removed only when the first new one comes.
    ImageSequence(std::filesystem::path folder, bool overwrite);

    // Both throw the error of an earlier picture that could not be written.
    void add(Picture picture);
    void finish() { writers_.finish(); }

    const std::filesystem::path& folder() const { return folder_; }
    // The numbered pictures that the folder holds now.
    std::vector<std::filesystem::path> files() const;
    std::size_t pictures() const { return pictures_; }

  private:
    std::filesystem::path folder_;
    std::size_t pictures_ = 0;
    Background writers_{8};
};

}  // namespace spume::render
