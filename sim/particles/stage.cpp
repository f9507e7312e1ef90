#include "sim/particles/stage.hpp"

namespace spume {

std::string_view Stage::kernel(const Sizes& sizes) const {
    std::string_view chosen = name;
    for (const Variant& variant : variants) {
        if (sizes.has(variant.feature)) chosen = variant.kernel;
    }
    return chosen;
}

Stages::Stages(std::initializer_list<Stages> parts) {
    for (const Stages& part : parts) insert(end(), part.begin(), part.end());
}

}  // namespace spume
