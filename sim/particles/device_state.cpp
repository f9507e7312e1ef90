#include "sim/particles/device_state.hpp"

#include <bit>

#include "sim/particles/loans.hpp"

namespace spume {

void bind_arguments(Backend& backend, const Arguments& arguments) {
    // Only the constants depend on the precision.
    const std::size_t constants = device_size<Constants>(backend.info().precision);
    const auto rest = std::as_bytes(std::span(&arguments, 1)).subspan(offsetof(Arguments, sizes));
    std::vector<std::byte> bytes(constants + rest.size());
    to_device_bytes(arguments.constants, backend.info().precision, bytes.data());
    std::ranges::copy(rest, &bytes[constants]);
    backend.bind(bytes);
}

DeviceState::DeviceState(Backend& backend, const Capacity& capacity, const Constants& constants,
                         const Sizes& sizes, std::size_t page_bytes, Ranks ranks)
    : memory_(backend),
      arguments_{constants, sizes},
      capacity_(capacity),
      page_bytes_(page_bytes),
      ranks_(std::move(ranks)) {
    arguments_.sizes.rank = ranks_.own();
    arguments_.sizes.ranks = ranks_.count();
    arguments_.sizes.features = capacity.features;
    arguments_.sizes.cells = static_cast<uint>(capacity.cells);

    Control& control = arguments_.control;
    memory_.allocate(control.clock, 1);
    memory_.allocate(control.tally, 1);
    memory_.allocate(control.leg_length, 1, Placement::host);
    memory_.allocate(control.reported_clock, 1, Placement::host);
    memory_.allocate(control.reported_tally, 1, Placement::host);

    // The scan reads and writes whole tiles.
    Search& search = arguments_.search;
    std::size_t counts = sorted_cells(arguments_.sizes) + scan_width;
    for (UintArray* array : {&search.cell_count, &search.fluid_start}) memory_.allocate(*array, counts);
    for (UintArray* array : {&search.tile_count, &search.block_count, &search.region_count})
        memory_.allocate(*array, counts = counts / scan_width + scan_width);

    memory_.allocate(search.subdomains, std::size_t{2} * ranks_.count());
    allocate_fields();
    allocate_lists();
}

Launch DeviceState::launch_of(const Stage& stage) {
    Launch launch{stage.kernel(sizes()), stage.items(sizes()), stage.job};
    if (stage.parameters.empty()) return launch;
    RealArray& parameters = parameters_[stage.parameters];
    if (parameters.at.first == nullptr) memory_.assign(parameters, stage.parameters);
    launch.job = parameters.at.first;
    return launch;
}

void DeviceState::run_alone(const Stages& stages) {
    std::vector<Launch> launches;
    for (const Stage& stage : stages) launches.push_back(launch_of(stage));
    memory_.backend().run_once(launches);
}

void DeviceState::run_as_step(const Stages& stages, double seconds, int times) {
    const Tally first_tally = tally();
    const Clock first_clock = clock();
    Tally stepping = first_tally;
    stepping.stepping = stepping.is_slow_step = 1;
    set_tally(stepping);
    set_clock({.step = seconds});
    memory_.upload(arguments_.control.leg_length, {seconds});
    for (int time = 0; time < times; ++time) run(stages);
    set_tally(first_tally);
    set_clock(first_clock);
}

void DeviceState::rebind(const std::function<void(Arguments&)>& change) {
    change(arguments_);
    bind();
}

void DeviceState::switch_feature(uint feature, bool is_on) {
    if (sizes().has(feature) == is_on) return;
    arguments_.sizes.features = capacity_.features ^= feature;
    allocate_fields();
    bind();
}

void DeviceState::make_room(const Tally& needed) {
    capacity_.grow_to_fit(needed);
    if (lists_fit(sizes(), needed)) return;
    if (const uint held = needed.particles + needed.halo; held + sizes().emitters > sizes().places)
        grow_fluid(larger_fluid(held));
    allocate_lists();
    bind();
}

// Those that the features need, and that do not exist yet.
void DeviceState::allocate_fields() {
    for_each_owner(
        [&](const FieldInfo& field, auto& array) {
            if (capacity_.has(field.exists) && array.at.first == nullptr)
                memory_.allocate(array, static_cast<std::size_t>(capacity_.length_of(field)));
        },
        arguments_.fields, arguments_.sorted);
    if (capacity_.has(feature_surface_tension))
        memory_.allocate(arguments_.solver.drop_sums, drop_words * static_cast<std::size_t>(capacity_.fluid));
    for_each_loan(
        []<class T, class Lent>(Array<T>& borrower, Array<Lent> lender) {
            static_assert(device_size<T>(Precision::fp32) <= device_size<Lent>(Precision::fp32));
            borrower.at.first = reinterpret_cast<T*>(lender.at.first);
        },
        arguments_.fields, arguments_.sorted);
}

void DeviceState::allocate_lists() {
    Sizes& sizes = arguments_.sizes;
    Search& search = arguments_.search;
    sizes.row_slots = static_cast<uint>(capacity_.row_slots());
    sizes.side_slots = static_cast<uint>(capacity_.side_slots);
    sizes.wall_slots = static_cast<uint>(capacity_.wall_slots);
    sizes.list_capacity = static_cast<uint>(capacity_.list_capacity);
    sizes.long_list_capacity = static_cast<uint>(capacity_.long_list_capacity);

    const std::size_t list_bytes = std::max(sizes.list_capacity, sizes.long_list_capacity) * sizeof(uint);
    const std::size_t page_slots =
        std::bit_floor(std::max<std::size_t>(page_bytes_ / list_bytes, slot_bundle));
    sizes.page_shift = static_cast<uint>(std::countr_zero(page_slots));

    for (ListPage& page : pages_) memory_.release(page.entries);
    pages_.clear();
    const auto add_page = [&](std::size_t first, std::size_t slots, std::size_t capacity) {
        constexpr std::size_t read_past_page = std::size_t{list_chunk} * slot_bundle;  // by reading ahead
        ListPage& page = pages_.emplace_back();
        if (first < slots)
            memory_.allocate(page.entries, std::min(page_slots, slots - first) * capacity + read_past_page);
    };
    for (std::size_t first = 0; first < std::max(sizes.row_slots, long_slots(sizes)); first += page_slots) {
        add_page(first, sizes.row_slots, sizes.list_capacity);
        add_page(first, long_slots(sizes), sizes.long_list_capacity);
    }
    const uint slots = all_slots(sizes);
    memory_.assign(search.list_pages, pages_);
    memory_.allocate(search.groups, slots);
    memory_.allocate(search.list_length, slots);
    memory_.allocate(search.wall_list_length, slots);
}

void DeviceState::bind() {
    bind_arguments(memory_.backend(), arguments_);
    ++bindings_;
}

}  // namespace spume
