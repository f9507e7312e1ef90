"""The Taylor-Green vortex in 3D, against grid codes: its energy at Re 100, and its dissipation at Re 1600."""

import math
from collections.abc import Sequence

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score
from validation.runs import Array, Run, Table, read_table

SCENE = "taylor_green_3d.yaml"
TIME, ENERGY, DISSIPATION = "t_U_over_L", "kinetic_energy_over_U2", "dissipation_L_over_U3"
GRID = Citation("JAX-Fluids, 64³", "taylor_green_3d/re100_jaxfluids64.csv", TIME, ENERGY)
SPECTRAL = Citation("Spectral DNS, 512³", "taylor_green_3d/re1600_spectral512.csv", TIME, DISSIPATION)
LIMIT = 0.05
COARSER = [2 * math.pi / 48, 2 * math.pi / 32]


def laminar(settings: Sequence[str] = ()) -> Case:
    own = ["output.frames_every=0", "time.end=5"]
    return Case(SCENE, [*own, *settings], judge_energy, [GRID.file], coarser=COARSER)


def specific_energy(run: Run, end: float) -> tuple[Array, Array]:
    totals = run.totals_until(end)
    return totals["time"], totals["kinetic_energy"] / totals["mass"]


def judge_energy(run: Run, grid: Table) -> Outcome:
    times, energy = specific_energy(run, 5)
    reference = np.interp(times, grid[TIME], grid[ENERGY])
    error = float(np.abs(energy / reference - 1).max())
    panel = Panel("the decay", "kinetic energy / U²", GRID, [Curve("Spume", times, energy)])
    return Outcome(run, [Score("energy", error, LIMIT, ".2%")], Chart("t U / L", [panel]))


def turbulent(settings: Sequence[str] = ()) -> Case:
    own = ["output.frames_every=0", "time.end=20", f"materials.water.kinematic_viscosity={1 / 1600}"]
    return Case(SCENE, [*own, *settings], judge_dissipation, [SPECTRAL.file], coarser=COARSER)


def spectra_panel(run: Run) -> Panel:
    spectra = read_table(run.folder / "spectra/flow.csv")
    # The vortex's symmetry leaves the first shell empty.
    shown = (spectra["wavenumber"] > 1.5) & (spectra["resolved"] == 1)
    curves = []
    for time in [5, 9, 15]:
        rows = shown & np.isclose(spectra["time"], time)
        curves.append(Curve(f"t = {time}", spectra["wavenumber"][rows], spectra["energy"][rows]))
    wavenumbers = np.geomspace(2, spectra["wavenumber"][shown].max(), 60)
    slope = Curve("The slope of k^(-5/3), in the spectra", wavenumbers, 0.1 * np.power(wavenumbers, -5 / 3))
    return Panel("spectra", "E(k)", slope, curves, logarithmic_x="k L")


def judge_dissipation(run: Run, spectral: Table) -> Outcome:
    times, energy = specific_energy(run, 20)
    # Over a second, which evens out the sound that the start leaves.
    middles = times[(times >= 0.5) & (times <= times[-1] - 0.5)]
    rate = np.interp(middles - 0.5, times, energy) - np.interp(middles + 0.5, times, energy)
    peak, exact_peak = float(rate.max()), float(spectral[DISSIPATION].max())
    exact_time = float(spectral[TIME][spectral[DISSIPATION].argmax()])
    scores = [
        Score("error of the peak", abs(peak / exact_peak - 1), None, ".1%"),
        Score("peak dissipation", peak, None, ".5f", {"DNS": exact_peak}),
        Score("at t", float(middles[rate.argmax()]), None, ".1f", {"DNS": exact_time}),
    ]
    panel = Panel("dissipation", "-dE/dt", SPECTRAL, [Curve("Spume", middles, rate)])
    return Outcome(run, scores, Chart("t U / L", [panel, spectra_panel(run)]))
