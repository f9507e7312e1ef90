#include "tests/passes/all_pairs.hpp"

#include "backends/one_lane_lists.h"

#include "backends/all_kernels.hpp"

namespace spume::testing {
namespace {

Pair pair_of(const real3& one, const real3& other, const Constants& constants) {
    const real3 offset = nearest_image(one - other, constants.period);
    return {offset, dot(offset, offset), std::max(1 - length(offset) * constants.inverse_support, 0.0)};
}

// As on a device, all sums are taken before any result is stored.
template <class Sums, class Add>
std::map<uint, Sums> sums_over(const Neighbours::Lists& lists, const Constants& constants, auto load_own,
                               auto load_other, Add add) {
    std::map<uint, Sums> sums;
    for (const auto& [own, others] : lists) {
        const auto i = load_own(entries_for(own));
        for (const uint other : others) {
            const auto j = load_other(entries_for(other));
            add(sums[own], i, j, pair_of(i.position, j.position, constants));
        }
    }
    return sums;
}

template <class Kernel>
void sum_all_pairs(const Arguments& arguments, const Neighbours& neighbours) {
    Kernel pass{{arguments, nullptr}};
    using Sums = Kernel::Sums;
    using Total = Kernel::Total;
    const auto particle = [&](Entries entries) {
        auto loaded = pass.load_particle(entries);
        if constexpr (requires { pass.find_terms(loaded); }) pass.find_terms(loaded);
        return loaded;
    };
    const auto add_pair = [&](Sums& sums, const auto& i, const auto& j, Pair pair) {
        pass.add_pair(sums, i, j, pair);
    };
    if constexpr (requires { typename Kernel::WallSums; }) {
        using WallSums = Kernel::WallSums;
        auto of_walls = sums_over<WallSums>(
            neighbours.walls_of_fluid, arguments.constants, particle,
            [&](Entries entries) { return pass.load_element(entries); },
            [&](WallSums& sums, const auto& i, const auto& element, Pair pair) {
                pass.add_wall(sums, i, element, pair);
            });
        for (const auto& [own, sums] :
             sums_over<Sums>(neighbours.fluid, arguments.constants, particle, particle, add_pair))
            pass.finish(own, std::bit_cast<Total>(sums),
                        std::bit_cast<typename Kernel::WallTotal>(of_walls[own]));
    } else if constexpr (requires { typename Kernel::Element; }) {
        const auto element = [&](Entries entries) { return pass.load_element(entries); };
        for (const auto& [own, sums] : sums_over<Sums>(neighbours.fluid_of_body_walls, arguments.constants,
                                                       element, particle, add_pair))
            pass.finish(own, std::bit_cast<Total>(sums));
    } else {
        for (const auto& [own, sums] :
             sums_over<Sums>(neighbours.fluid, arguments.constants, particle, particle, add_pair))
            pass.finish(own, std::bit_cast<Total>(sums));
    }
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
        SPUME_COPY(bodies.wettings), SPUME_COPY(bodies.impulses);
    SPUME_COPY(openings.apertures), SPUME_COPY(tables.material_laws), SPUME_COPY(tables.absorbers);
}

std::map<std::string, std::vector<double>> Mirror::results() const {
    std::map<std::string, std::vector<double>> results;
    const auto add = [&]<class T>(std::string_view name, Array<T> array, double count) {
        if constexpr (holds_reals<T>) {
            const auto* numbers = reinterpret_cast<const double*>(array.at.first);
            for (const Member& member : members_of(name, array)) {
                std::vector<double>& values = results[std::string(name) + '.' + std::string(member.name)];
                for (uint entry = 0; entry < count; ++entry) {
                    std::copy_n(numbers + std::size_t{entry} * reals_in<T> + member.first, member.count,
                                std::back_inserter(values));
                }
            }
        }
    };
    for_each_field(
        [&](const FieldInfo& field, auto array) { add(field.name, array, capacity_.length_of(field)); },
        arguments_.fields);
    add("wall_loads", arguments_.bodies.wall_loads, capacity_.body_walls);
    return results;
}

Neighbours find_neighbours(const Arguments& arguments) {
    Neighbours neighbours;
    const Fields& fields = arguments.fields;
    for (uint own = 0; own < arguments.control.tally.at[0].particles; ++own) {
        const auto is_near = [&](const real3& place) {
            return pair_of(fields.state.at[own].position, place, arguments.constants).distance_squared <
                   arguments.constants.grid.cutoff_squared;
        };
        for (uint other = 0; other < arguments.control.tally.at[0].particles; ++other) {
            if (is_near(fields.state.at[other].position)) neighbours.fluid[own].push_back(other);
        }
        for (uint wall = 0; wall < arguments.sizes.walls; ++wall) {
            if (!is_near(fields.wall_place.at[wall].position)) continue;
            neighbours.walls_of_fluid[own].push_back(wall);
            if (wall >= arguments.sizes.first_body_wall) neighbours.fluid_of_body_walls[wall].push_back(own);
        }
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
