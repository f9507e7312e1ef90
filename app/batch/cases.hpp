// The cases of a batch: each scene, with each combination of the varied values.
#pragma once

#include <filesystem>

#include "app/commands.hpp"

namespace spume::batch {

inline constexpr std::size_t most_cases = 10'000;

struct Case {
    std::string name;  // of its folder
    std::string scene;
    std::vector<std::string> values;    // of the varied keys
    std::vector<std::string> settings;  // all, as KEY=VALUE
};

struct Plan {
    std::filesystem::path folder;
    std::vector<std::string> keys;
    std::vector<Case> cases;

    bool varies_spacing_alone() const { return keys == std::vector<std::string>{"spacing"}; }

    // What the case printed is in ".log", and how it ended in ".json".
    std::filesystem::path file_of(const Case& one, const char* suffix) const {
        return folder / "logs" / (one.name + suffix);
    }
};

// case_0012
std::string case_name(std::size_t index);

// The last key varies fastest. Throws Error(ExitCode::bad_input).
Plan plan_of(const BatchOptions& options);

}  // namespace spume::batch
