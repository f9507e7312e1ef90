#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "sim/core/error.hpp"

namespace spume {

// What the action throws, or an error with ExitCode::done if it throws nothing.
template <class Action>
Error error_from(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error;
    }
    return {ExitCode::done, "nothing was thrown"};
}

inline ::testing::AssertionResult mentions(const Error& error, std::string_view text) {
    if (std::string_view(error.what()).find(text) != std::string_view::npos)
        return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "the message is: " << error.what();
}

}  // namespace spume
