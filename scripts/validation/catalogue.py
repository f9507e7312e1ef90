"""Every case, by its name."""

from collections.abc import Callable, Sequence
from functools import partial

from validation import (
    bubble,
    cavity,
    channels,
    convection,
    couette,
    cylinder,
    drop,
    floating_box,
    front,
    layers,
    marin,
    open_flows,
    slab,
    sloshing,
    statics,
    still_water,
    taylor_green,
    taylor_green_3d,
    waves,
    wetting,
)
from validation.case import Case

IMPLICIT = ["solver.pressure=implicit", "solver.sound_speed=1500"]

CASES: dict[str, Case] = {
    "marin-0.02": marin.case(["spacing=0.02"], coarser=[0.03, 0.04]),
    "marin-0.01": marin.case(["spacing=0.01"]),
    "marin-0.02-implicit": marin.case(["spacing=0.02", *IMPLICIT], coarser=[0.03, 0.04]),
    "marin-implicit": marin.case(["spacing=0.01", *IMPLICIT]),
    "still-water": still_water.case("still_water.yaml"),
    "still-water-2d": still_water.case("still_water_2d.yaml"),
    "still-water-implicit": still_water.case("still_water.yaml", IMPLICIT, end=20, pressure_limit=0.01),
    "sloshing-3d": sloshing.in_3d(),
    "sloshing-air": sloshing.with_air(),
    "front": front.case(),
    "taylor-green": taylor_green.case(),
    "taylor-green-implicit": taylor_green.case(IMPLICIT),
}
ON_BOTH_SCHEMES: dict[str, Callable[[Sequence[str]], Case]] = {
    "floor-load": statics.floor_load,
    "buoyancy": statics.buoyancy,
    "draught": statics.draughts,
    "slope": statics.slope,
    "sloshing": sloshing.case,
    "box-in-waves": floating_box.case,
    "waves": waves.case,
    "poiseuille": partial(channels.case, channels.POISEUILLE),
    "poiseuille-order": channels.convergence,
    "couette-order": couette.case,
    "bingham": partial(channels.case, channels.BINGHAM),
    "power-law": partial(channels.case, channels.POWER_LAW),
    "vortex-100": taylor_green_3d.laminar,
    "vortex-1600": taylor_green_3d.turbulent,
    "cavity-100": partial(cavity.case, 100, 15, 0.02),
    "cavity-1000": partial(cavity.case, 1000, 60, 0.04),
    "cylinder-100": cylinder.strouhal,
    "cylinder-200": cylinder.drag,
    "cylinder-coarse": cylinder.coarse_drag,
    "drop": drop.case,
    "angle-30": partial(wetting.sessile, 30),
    "angle-90": partial(wetting.sessile, 90),
    "angle-150": partial(wetting.sessile, 150),
    "puddle-60": partial(wetting.puddle, 60),
    "puddle-120": partial(wetting.puddle, 120),
    "drop-in-oil": wetting.in_oil,
    "bubble-1": partial(bubble.case, 1),
    "bubble-2": partial(bubble.case, 2),
    "convection-1e4": partial(convection.case, 1e4, 2.243, 20),
    "convection-1e5": partial(convection.case, 1e5, 4.519, 15),
    "layers": partial(layers.case, 10),
    "layers-100": partial(layers.case, 100),
    "layers-1000": partial(layers.case, 1000),
    "slab": slab.case,
    "flume": open_flows.flume,
    "nozzle": open_flows.nozzle,
}
for name, case in ON_BOTH_SCHEMES.items():
    CASES |= {name: case(()), f"{name}-implicit": case(IMPLICIT)}
