// What bounds a step, and the choices that follow from it. docs/method.md lists the limits.
#pragma once

#include <string_view>

#include "sim/particles/arguments.h"
#include "sim/scene/scene.hpp"

namespace spume {

struct StepLimit {
    double seconds = 0;
    std::string_view cause;
};

// Whether the scene is more than one plain fluid between walls, so that each particle has its own properties.
bool is_heterogeneous(const Scene& scene);
// Whether neighbours can differ in their density, viscosity or surface tension.
bool is_mixture(const Scene& scene);
bool solves_viscosity(const Scene& scene);

// With only the members that the step's length depends on.
Constants step_limits_for(const Scene& scene);
// With only the speed and the viscosity that the scene leads one to expect.
Tally first_tally(const Scene& scene);

// The least of the limits that do not depend on the flow.
StepLimit fixed_step_limit(const Scene& scene);
// The longest step that the flow allows as it stands.
StepLimit step_limit_at(const StepLimit& fixed, const Constants& constants, const Tally& tally);
StepLimit first_step_limit(const Scene& scene);

// δ h c, in m²/s.
double density_diffusivity(const Scene& scene);

// How often a step goes over the contacts and the links.
int constraint_rounds(const Scene& scene);

}  // namespace spume
