#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "sim/core/error.hpp"

namespace spume::testing {

// The message of the Error that `action` must throw, with this code.
inline std::string message_of(ExitCode code, const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), code) << error.what();
        return error.what();
    }
    ADD_FAILURE() << "nothing was thrown";
    return "";
}

}  // namespace spume::testing
