#include "tests/passes/all_pairs.hpp"

#include "backends/one_lane_lists.h"

#include "backends/all_kernels.hpp"

namespace spume::testing {
namespace {

Pair pair_of(const real3& one, const real3& other, const Constants& constants) {
    const real3 offset = nearest_image(one - other, constants.period);
    return {offset, dot(offset, offset), std::max(1 - length(offset) * constants.inverse_support, 0.0)};
}

template <class Kernel>
void sum_all_pairs(const Arguments& arguments, const Neighbours& neighbours) {
    Kernel pass{{arguments, nullptr}};
    const bool is_for_fluid = pass.first_item() == 0;
    // As on a device, all sums are taken before any result is stored.
    std::map<uint, typename Kernel::Sums> sums;
    for (const auto& [particle, others] : neighbours) {
        if ((particle < arguments.sizes.fluid.end) != is_for_fluid) continue;
        const auto i = pass.load(entries_for(particle));
        for (const uint other : others) {
            const auto j = pass.load(entries_for(other));
            pass.add_pair(sums[particle], i, j, pair_of(i.position, j.position, arguments.constants));
        }
    }
    for (const auto& [particle, sum] : sums)
        pass.finish(particle, std::bit_cast<typename Kernel::Total>(sum));
}

using Reference = void (*)(const Arguments&, const Neighbours&);

template <class Kernel>
void add_if_pair_pass(std::string_view name, std::map<std::string_view, Reference>& references) {
    if constexpr (requires { typename Kernel::Sums; }) references[name] = sum_all_pairs<Kernel>;
}

std::map<std::string_view, Reference> all_references() {
    std::map<std::string_view, Reference> references;
#define SPUME_ADD(name) add_if_pair_pass<name##_kernel>(#name, references);
    SPUME_FOR_EACH_KERNEL(SPUME_ADD)
    return references;
}

}  // namespace

template <class T>
void Mirror::copy(const DeviceState& state, Array<T> from, Array<T>& to) {
    const auto values =
        std::make_shared<std::vector<T>>(state.memory().download(from, state.memory().length_of(from)));
    to.at.first = values->empty() ? nullptr : values->data();
    storage_.push_back(values);
}

Mirror::Mirror(const DeviceState& state)
    : arguments_{state.constants(), state.sizes()}, capacity_(state.capacity()) {
    for_each_field([&](const FieldInfo&, auto from, auto& to) { copy(state, from, to); }, state.fields(),
                   arguments_.fields);
#define SPUME_COPY(array) copy(state, state.arguments().array, arguments_.array)
    SPUME_COPY(control.clock), SPUME_COPY(control.tally), SPUME_COPY(solver.solve),
        SPUME_COPY(solver.slice_width);
    SPUME_COPY(shapes.barriers), SPUME_COPY(shapes.vertices), SPUME_COPY(shapes.mesh_nodes),
        SPUME_COPY(shapes.mesh_corners);
    SPUME_COPY(bodies.states), SPUME_COPY(bodies.plans), SPUME_COPY(bodies.wall_loads),
        SPUME_COPY(bodies.impulses);
    SPUME_COPY(openings.apertures), SPUME_COPY(tables.material_laws), SPUME_COPY(tables.absorbers);
}

std::map<std::string, std::vector<double>> Mirror::results(const Neighbours& neighbours) const {
    std::map<std::string, std::vector<double>> results;
    const auto add = [&]<class T>(std::string_view name, Array<T> array, double count, uint first) {
        if constexpr (holds_reals<T>) {
            const auto* numbers = reinterpret_cast<const double*>(array.at.first);
            for (const Member& member : members_of(name, array)) {
                std::vector<double>& values = results[std::string(name) + '.' + std::string(member.name)];
                for (uint entry = 0; entry < count; ++entry) {
                    if (first + entry >= arguments_.sizes.walls.first && !neighbours.contains(first + entry))
                        continue;
                    std::copy_n(numbers + std::size_t{entry} * reals_in<T> + member.first, member.count,
                                std::back_inserter(values));
                }
            }
        }
    };
    for_each_field(
        [&](const FieldInfo& field, auto array) { add(field.name, array, capacity_.length_of(field), 0); },
        arguments_.fields);
    add("wall_loads", arguments_.bodies.wall_loads, capacity_.body_walls, arguments_.sizes.first_body_wall);
    return results;
}

Neighbours find_neighbours(const Arguments& arguments) {
    Neighbours neighbours;
    const auto try_pair = [&](uint fluid, uint other) {
        const StateArray& states = arguments.fields.state;
        if (pair_of(states.at[fluid].position, states.at[other].position, arguments.constants)
                .distance_squared >= arguments.constants.grid.cutoff_squared)
            return;
        neighbours[fluid].push_back(other);
        if (other != fluid) neighbours[other].push_back(fluid);
    };
    for (uint fluid = 0; fluid < arguments.control.tally.at[0].particles; ++fluid) {
        for (uint other = 0; other <= fluid; ++other) try_pair(fluid, other);
        for (uint wall = arguments.sizes.walls.first; wall < arguments.sizes.walls.end; ++wall)
            try_pair(fluid, wall);
    }
    return neighbours;
}

std::set<std::string_view> pair_kernels() {
    std::set<std::string_view> names;
    for (const auto& [name, reference] : all_references()) names.insert(name);
    return names;
}

void run_over_all_pairs(std::string_view kernel, const Mirror& mirror, const Neighbours& neighbours) {
    all_references().at(kernel)(mirror.arguments(), neighbours);
}

}  // namespace spume::testing
