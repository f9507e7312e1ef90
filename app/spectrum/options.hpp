#pragma once

#include <string>
#include <vector>

#include "backends/choice.hpp"
#include "sim/files/series_file.hpp"

namespace spume {

struct SpectrumOptions {
    std::string file;
    SeriesRequest series;
    FramingRequest framing;
    bool stft = false;
    std::string out;      // empty for the standard output
    std::string picture;  // empty for beside `out`

    bool timing = false;
    int repeats = 20;
    std::vector<std::string> backends;  // one at most, unless timing
    std::vector<std::string> precisions;
    std::optional<int> device;
    int threads = 0;
};

}  // namespace spume
