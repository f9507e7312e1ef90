// A context locks other processes out of a card in exclusive-process mode, so none is made without need.
#include <gtest/gtest.h>

#include <cstdlib>

#include "backends/choice.hpp"
#include "sim/core/platform/platform.hpp"

namespace spume {
namespace {

int cards_with_context() {
    const SharedLibrary driver("libcuda.so.1");
    int cards = 0;
    int open = 0;
    driver.function<int(int*)>("cuDeviceGetCount")(&cards);
    for (int card = 0; card < cards; ++card) {
        unsigned flags = 0;
        int active = 0;
        driver.function<int(int, unsigned*, int*)>("cuDevicePrimaryCtxGetState")(card, &flags, &active);
        open += active;
    }
    return open;
}

// The exit code's tens count the contexts after listing, and its units those after opening the last card.
[[noreturn]] void list_and_open() {
    const std::vector<int> cards = usable_gpus(survey_of(BackendKind::cuda), Precision::fp32);
    survey_of(BackendKind::vulkan);
    const int after_listing = cards_with_context();
    open_backend({BackendKind::cuda, Precision::fp32, cards.back()});
    std::_Exit(10 * after_listing + cards_with_context());
}

TEST(CudaContexts, ListingMakesNoneAndOpeningMakesOne) {
    if (usable_gpus(survey_of(BackendKind::cuda), Precision::fp32).empty())
        GTEST_SKIP() << "CUDA has no card";
    // Other tests have made contexts, so this one starts a new process.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(list_and_open(), ::testing::ExitedWithCode(1), "");
}

}  // namespace
}  // namespace spume
