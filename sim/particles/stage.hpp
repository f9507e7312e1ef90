// A pass as the host sees it. The build writes a function for each, such as pass::kick(), into its layer's
// passes.hpp.
#pragma once

#include <bit>
#include <functional>
#include <vector>

#include "sim/core/backend.hpp"
#include "sim/particles/arguments.h"

namespace spume {

struct Stage {
    struct Variant {
        uint feature;
        std::string_view kernel;
    };

    std::string_view name;  // and its row in timing mode
    std::vector<Variant> variants;
    // The fields that it only reads, and those that it changes.
    std::vector<std::string_view> reads;
    std::vector<std::string_view> writes;
    std::vector<std::string_view> nearby;  // those that it reads of other particles
    std::string_view pairs_of{};           // the set whose neighbours it sums over, if any
    std::function<uint(const Sizes&)> items;
    Address job = nullptr;
    std::vector<real> parameters{};

    std::string_view kernel(const Sizes& sizes) const {
        std::string_view chosen = name;
        for (const Variant& variant : variants) {
            if (sizes.has(variant.feature)) chosen = variant.kernel;
        }
        return chosen;
    }
};

// Stages in order. Lists within the list are spliced in.
struct Stages : std::vector<Stage> {
    Stages() = default;
    Stages(Stage stage) { push_back(std::move(stage)); }
    Stages(std::initializer_list<Stages> parts) {
        for (const Stages& part : parts) insert(end(), part.begin(), part.end());
    }
};

inline Stages when(bool condition, const Stages& stages) {
    return condition ? stages : Stages();
}

template <class Parameters>
std::vector<real> reals_of(const Parameters& parameters) {
    const auto reals = std::bit_cast<std::array<real, sizeof(Parameters) / sizeof(real)>>(parameters);
    return {reals.begin(), reals.end()};
}

}  // namespace spume
