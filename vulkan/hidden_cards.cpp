#include "vulkan/hidden_cards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <sstream>

#include "sim/core/platform/card_identity.hpp"
#include "sim/core/platform/platform.hpp"

namespace spume::vulkan {
namespace {

using Uuids = std::vector<std::string>;
using Cards = std::vector<const PhysicalDevice*>;

// Only NVIDIA's driver knows for certain which card has which index. It needs no toolkit.
std::optional<Uuids> cards_shown_by_driver() try {
    const SharedLibrary driver(this_system == System::windows ? "nvcuda.dll" : "libcuda.so.1");
    int count = 0;
    if (driver.function<int(unsigned)>("cuInit")(0) != 0 ||
        driver.function<int(int*)>("cuDeviceGetCount")(&count) != 0)
        return std::nullopt;
    Uuids shown;
    for (int index = 0; index < count; ++index) {
        int card = 0;
        std::array<std::byte, 16> uuid{};
        // Of a MIG instance, the first version of this call would name the whole card.
        if (driver.function<int(int*, int)>("cuDeviceGet")(&card, index) != 0 ||
            driver.function<int(void*, int)>("cuDeviceGetUuid_v2")(uuid.data(), card) != 0)
            return std::nullopt;
        shown.push_back(uuid_text(uuid));
    }
    return shown;
} catch (const Error&) {
    return std::nullopt;
}

// CUDA numbers its cards from the fastest, and equal ones along the bus.
bool are_numbered_along_bus(const Cards& cards) {
    const char* order = std::getenv("CUDA_DEVICE_ORDER");
    const bool by_bus = order != nullptr && std::string_view(order) == "PCI_BUS_ID";
    return std::ranges::all_of(cards, [&](const PhysicalDevice* card) {
        return card->place_on_bus && (by_bus || card->name == cards.front()->name);
    });
}

// None if the prefix fits no card, or several.
const PhysicalDevice* card_with_uuid(std::string_view prefix, const Cards& cards) {
    const auto fits = [&](const PhysicalDevice* card) { return card->uuid.starts_with(prefix); };
    return !prefix.empty() && std::ranges::count_if(cards, fits) == 1 ? *std::ranges::find_if(cards, fits)
                                                                      : nullptr;
}

// As in CUDA, the list ends at the first entry that names no card. A MIG instance is not the whole card.
Uuids cards_named_in(const std::string& list, Cards cards) {
    std::ranges::stable_sort(cards, {}, &PhysicalDevice::place_on_bus);
    Uuids named;
    Uuids numbered;
    std::istringstream entries(list);
    for (std::string entry; std::getline(entries >> std::ws, entry, ',');) {
        std::size_t index = cards.size();
        std::from_chars(entry.data(), entry.data() + entry.size(), index);
        const bool is_uuid = entry.starts_with("GPU-") || entry.starts_with("MIG-");
        if (const PhysicalDevice* card = is_uuid ? card_with_uuid(entry.substr(4), cards) : nullptr) {
            named.push_back(card->uuid);
        } else if (index < cards.size() && std::ranges::count(numbered, cards[index]->uuid) == 0) {
            numbered.push_back(cards[index]->uuid);
        } else {
            break;
        }
    }
    // Where the order is unknown, an index could mean another job's card.
    if (numbered.size() == cards.size() || are_numbered_along_bus(cards))
        named.insert(named.end(), numbered.begin(), numbered.end());
    return named;
}

}  // namespace

std::optional<Problem> hiding_of(const PhysicalDevice& device, std::span<const PhysicalDevice> all) {
    const char* list = std::getenv("CUDA_VISIBLE_DEVICES");
    if (list == nullptr || !device.nvidia) return std::nullopt;
    Cards cards;
    for (const PhysicalDevice& other : all) {
        if (other.nvidia) cards.push_back(&other);
    }
    const std::optional<Uuids> shown = cards_shown_by_driver();
    if (std::ranges::count(shown ? *shown : cards_named_in(list, cards), device.uuid) > 0)
        return std::nullopt;
    return Problem{
        fmt::format("CUDA_VISIBLE_DEVICES='{}' hides {}", list, device.name),
        fmt::format("ask the scheduler for a GPU, or if this one is yours, set the variable to GPU-{}",
                    device.uuid)};
}

}  // namespace spume::vulkan
