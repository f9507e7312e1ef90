#include <nanobind/stl/array.h>

#include <atomic>

#include "python/bindings/pictures.hpp"
#include "sim/api/recorder.hpp"
#include "sim/api/stepper.hpp"
#include "sim/core/error.hpp"
#include "sim/scene/probe_columns.hpp"

namespace spume::python {
namespace {

using Triple = std::array<double, 3>;

struct Handle {
    Handle(const SceneOptions& options, const Scene& scene) : stepper(options, scene, observer) {}

    Simulation& simulation() {
        return without_gil([&]() -> Simulation& { return stepper.simulation(); });
    }
    Simulation& halted() {
        return without_gil([&]() -> Simulation& { return stepper.halted(); });
    }
    const Scene& scene() const { return stepper.running().scene(); }

    Observer observer;
    Stepper stepper;
    std::size_t warnings_given = 0;
    std::atomic<double> time = 0;  // for any thread
};

bool advance_towards(Handle& self, double time) {
    const nb::gil_scoped_release released;
    try {
        const bool has_arrived = self.stepper.advance_towards(time);
        self.time = self.stepper.simulation().time();
        return has_arrived;
    } catch (const Error&) {
        self.time = self.stepper.running().time();
        throw;
    }
}

nb::list new_warnings(Handle& self) {
    const std::vector<std::string>& all = self.observer.warnings();
    const auto first = static_cast<std::ptrdiff_t>(std::exchange(self.warnings_given, all.size()));
    return texts_of({all.begin() + first, all.end()});
}

nb::tuple sample(Handle& self) {
    const Simulation& simulation = self.halted();
    const Sample taken = without_gil([&] { return simulation.sample(); });
    nb::dict probes;
    for (std::size_t index = 0; const std::string& column : probe_columns(self.scene()))
        probes[text_of(column)] = taken.probes[index++].value_or(NAN);
    nb::dict totals;
    totals["particles"] = taken.totals.particles;
    totals["mass"] = taken.totals.mass;
    totals["kinetic_energy"] = taken.totals.kinetic_energy;
    totals["potential_energy"] = taken.totals.potential_energy;
    totals["max_speed"] = taken.totals.max_speed;
    totals["max_density_error"] = taken.totals.max_density_error;
    return nb::make_tuple(probes, totals);
}

nb::dict particles(Handle& self) {
    Simulation& simulation = self.simulation();
    return arrays_of(without_gil([&] { return simulation.snapshot()->decode(); }),
                     frame_precision(self.scene(), simulation.precision()));
}

// Those fields of a frame that last from step to step, where they lie. Each view keeps the simulation alive.
nb::dict particles_in_place(nb::pointer_and_handle<Handle> self) {
    const DeviceInfo& device = self.p->stepper.device();
    if (device.backend == BackendKind::vulkan)
        throw Error(ExitCode::unavailable,
                    "Vulkan's memory cannot be lent; take `particles`, or the backend cuda or cpu");
    Simulation& simulation = self.p->simulation();
    DeviceState& state = simulation.state();
    nb::dict views;
    const auto lend = [&]<class Number>(std::string_view name, Number* first, std::size_t components,
                                        std::size_t stride) {
        const std::array<std::size_t, 2> shape{simulation.particles(), components};
        const std::array<std::int64_t, 2> strides{static_cast<std::int64_t>(stride), 1};
        const bool is_cuda = device.backend == BackendKind::cuda;
        views[text_of(name)] =
            nb::ndarray<nb::array_api, nb::ro>(
                first, components > 1 ? 2 : 1, shape.data(), self.h, strides.data(), nb::dtype<Number>(),
                is_cuda ? nb::device::cuda::value : nb::device::cpu::value, device.cuda_device)
                .cast(nb::rv_policy::reference);
    };
    for_each_field(
        [&]<class T>(const FieldInfo& field, Array<T> array) {
            if (field.role != FieldInfo::carried || !state.sizes().has(field.framed) ||
                field.name == "properties")
                return;
            state.memory().pin(array.at.first);
            std::vector<Member> members = members_of(field.name, array);
            if (field.name != "state") members.resize(1);
            for (const auto& [name, first, count] : members) {
                const std::string_view shown = name == "position" ? "offset" : name;
                if constexpr (!holds_reals<T>) {
                    lend(shown, array.at.first, 1, 1);
                } else if (device.precision == Precision::fp32) {
                    lend(shown, reinterpret_cast<float*>(array.at.first) + first, count, reals_in<T>);
                } else {
                    lend(shown, reinterpret_cast<double*>(array.at.first) + first, count, reals_in<T>);
                }
            }
        },
        state.fields());
    return views;
}

// A row for each solid: its centre, its quaternion from w on, its velocity and its spin.
nb::object poses(Handle& self) {
    std::vector<double> numbers;
    for (const auto& [center, turn, velocity, spin] : self.simulation().poses()) {
        numbers.insert(numbers.end(), {center.x, center.y, center.z, turn.w, turn.x, turn.y, turn.z,
                                       velocity.x, velocity.y, velocity.z, spin.x, spin.y, spin.z});
    }
    return array_of<double, double>(numbers, 13);
}

Triple triple_of(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

nb::dict facts(const Handle& self) {
    const Scene& scene = self.scene();
    const DeviceInfo& device = self.stepper.device();
    nb::list solids;
    for (const Solid& solid : scene.solids)
        solids.append(
            nb::make_tuple(text_of(solid.name), solid.moves(), solid.floating ? solid.floating->mass : NAN));
    nb::list links;
    for (const Link& link : scene.links)
        links.append(nb::make_tuple(
            text_of(link.name), link.kind != LinkKind::ball && link.kind != LinkKind::line, link.damping));
    nb::dict found;
    found["backend"] = text_of(name_of(device.backend));
    found["precision"] = text_of(name_of(device.precision));
    found["device"] = text_of(device.name);
    found["dimensions"] = scene.dimensions;
    found["origin"] = triple_of(scene.origin());
    found["solids"] = solids;
    found["links"] = links;
    return found;
}

}  // namespace

void bind_simulations(nb::module_& module) {
    nb::class_<Handle>(module, "Simulation")
        .def(nb::init<const SceneOptions&, const Scene&>(), "options"_a, "scene"_a,
             nb::call_guard<nb::gil_scoped_release>())
        .def("advance_towards", advance_towards, "time"_a)
        .def("time", [](const Handle& self) { return self.time.load(); })
        .def("steps", [](const Handle& self) { return self.stepper.running().steps(); })
        .def("facts", facts)
        .def("new_warnings", new_warnings)
        .def("sample", sample)
        .def("particles", particles)
        .def("particles_in_place", particles_in_place)
        .def("poses", poses)
        .def(
            "drive",
            [](Handle& self, std::size_t solid) {
                const Load load = self.simulation().drive(solid);
                return std::array{triple_of(load.force), triple_of(load.torque)};
            },
            "solid"_a)
        .def(
            "set_force",
            [](Handle& self, std::size_t solid, double x, double y, double z) {
                self.halted().set_force(solid, {x, y, z});
            },
            "solid"_a, "x"_a, "y"_a, "z"_a)
        .def(
            "set_torque",
            [](Handle& self, std::size_t solid, double x, double y, double z) {
                self.halted().set_torque(solid, {x, y, z});
            },
            "solid"_a, "x"_a, "y"_a, "z"_a)
        .def(
            "set_damping",
            [](Handle& self, std::size_t link, double damping) { self.halted().set_damping(link, damping); },
            "link"_a, "damping"_a)
        .def(
            "paint",
            [](Handle& self, Painter& painter) {
                return painter.paint(
                    [&](const CloudRequest& request) { return self.stepper.simulation().cloud(request); });
            },
            "painter"_a);
}

}  // namespace spume::python
