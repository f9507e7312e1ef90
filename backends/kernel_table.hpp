#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace spume {

// In a table of compiled passes, which ends with one that has no name.
template <class Kernel>
const Kernel& find_kernel(const Kernel* table, std::string_view pass) {
    for (; table->pass != nullptr; ++table) {
        if (pass == table->pass) return *table;
    }
    throw std::logic_error("there is no pass named " + std::string(pass));
}

}  // namespace spume
