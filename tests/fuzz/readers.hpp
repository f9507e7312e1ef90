// Spume's readers of files, as the property tests and the fuzzer call them.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace spume::testing {

struct Reader {
    std::string name;
    std::vector<std::string> samples;  // that it accepts
    // Throws Error if it refuses the bytes, and std::logic_error if what it made of them breaks a promise.
    std::function<void(const std::string&)> read;
};

std::vector<Reader> all_readers();

}  // namespace spume::testing
