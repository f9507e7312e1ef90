#pragma once

#include "sim/error.hpp"

namespace spume::view {

inline Error no_window(const std::string& cause) {
    return {ExitCode::unavailable,
            "the viewer cannot open: " + cause +
                ".\nWithout a window, `spume run` simulates a scene, and `spume render` "
                "draws a scene or a run to PNG files."};
}

}  // namespace spume::view
