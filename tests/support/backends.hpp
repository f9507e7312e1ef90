#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "sim/core/backend.hpp"

namespace spume::testing {

// A backend in one precision: the parameter of a test that runs on all of them.
struct Target {
    BackendKind backend = BackendKind::cpu;
    Precision precision = Precision::fp32;

    friend std::ostream& operator<<(std::ostream& stream, const Target& target) {
        return stream << name_of(target.backend) << '_' << name_of(target.precision);
    }
};

std::vector<Target> all_targets();

struct Opened {
    std::unique_ptr<Backend> backend;
    std::string reason;  // why there is none
};

// A backend that SPUME_REQUIRE_BACKENDS lists fails the test if it cannot be opened.
Opened try_open(BackendKind kind, Precision precision, int threads = 0);

}  // namespace spume::testing

// Declares `Backend& name`, or skips the test with the reason why there is none.
#define SPUME_OPEN_OR_SKIP(name, ...)                                   \
    const auto name##_opened = ::spume::testing::try_open(__VA_ARGS__); \
    if (!name##_opened.backend) GTEST_SKIP() << name##_opened.reason;   \
    ::spume::Backend& name = *name##_opened.backend  // NOLINT(bugprone-macro-parentheses)

#define SPUME_ON_ALL_TARGETS(Suite)                                                           \
    INSTANTIATE_TEST_SUITE_P(On, Suite, ::testing::ValuesIn(::spume::testing::all_targets()), \
                             ::testing::PrintToStringParamName())
