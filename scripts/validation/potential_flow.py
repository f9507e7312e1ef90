"""The waves of a flap that is hinged on the bed, by fully nonlinear potential flow in 2D.

A reference that shares nothing with SPH. Markers on the surface carry the potential (Longuet-Higgins and
Cokelet 1976), and Cauchy's theorem on the tank's outline gives the stream function there.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from validation.runs import Array

Points = NDArray[np.complex128]
GRAVITY = 9.81
WALL_NODES = 16


def cauchy_weights(outline: Points) -> Points:
    """Each row times an analytic function's values on the closed outline is zero."""
    here = outline[None, :] - outline[:, None]
    ahead = np.roll(here, -1, axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        turn = np.nan_to_num(np.log(ahead / here), nan=0, posinf=0, neginf=0) / (ahead - here)
    weights: Points = ahead * turn - np.roll(here * turn, 1, axis=1)
    np.fill_diagonal(weights, 0)
    # A constant is analytic too.
    np.fill_diagonal(weights, -weights.sum(axis=1))
    return weights


def slope(values: Points) -> Points:
    """From marker to marker; to fourth order, or short waves would lag."""
    slopes: Points = np.gradient(values, edge_order=2)
    slopes[2:-2] -= np.diff(slopes, 2)[1:-1] / 6
    return slopes


def respaced(state: Points) -> Points:
    """The markers, evenly along the surface again, by cubics: the waves carry them away from the flap."""
    count = state.shape[1]
    arc = np.cumsum(np.abs(np.diff(state[0], prepend=state[0, 0])))
    place = np.interp(np.linspace(0, arc[-1], count), arc, np.arange(count))
    first = np.clip(place.astype(int) - 1, 0, count - 4)
    weights = np.vander(place - first, 4) @ np.linalg.inv(np.vander(np.arange(4)))
    return np.asarray((state[:, first[:, None] + np.arange(4)] * weights).sum(axis=2))


@dataclass(frozen=True)
class Flume:
    depth: float
    length: float  # its last third damps the waves
    angle: Callable[[float], float]  # of the flap at a time: radians, anticlockwise
    markers: int = 241

    def rates(self, time: float, state: Points) -> Points:
        """Of the markers' places and potentials, which are the state's two rows."""
        surface, potential = state[0], state[1].real
        spin = (self.angle(time + 0.005) - self.angle(time - 0.005)) / 0.01
        along = np.linspace(0, 1, WALL_NODES, endpoint=False)
        flap = surface[0] * along[:0:-1]
        bed = np.linspace(0, self.length, self.markers // 2, endpoint=False)
        far_wall = self.length + 1j * surface[-1].imag * along
        outline = np.concatenate([surface[::-1], flap, bed, far_wall], dtype=np.complex128)

        # The potential is known on the surface, the stream function on the walls, and both in the corners.
        ends = self.markers - 1
        known = np.zeros_like(outline)
        known[: ends + 1] = potential[::-1]
        known[ends : ends + WALL_NODES] -= 0.5j * spin * np.abs(outline[ends : ends + WALL_NODES]) ** 2
        part = np.where(np.arange(len(outline)) < ends, 1j, 1)
        free = np.setdiff1d(np.arange(len(outline)), [0, ends])
        weights = cauchy_weights(outline)[free] / part[free, None]
        known[free] += part[free] * np.linalg.solve((weights * part)[:, free].imag, -(weights @ known).imag)

        velocity = np.conj(slope(known[ends::-1]) / slope(surface))
        upright = surface[0] / abs(surface[0])
        velocity[0] = upright * (velocity[0] / upright).real + 1j * spin * surface[0]
        velocity[-1] = 1j * velocity[-1].imag
        rise = surface.imag - self.depth
        damping = 8 * np.maximum(3 * surface.real / self.length - 2, 0) ** 2
        bernoulli = np.abs(velocity) ** 2 / 2 - GRAVITY * rise
        return np.array([velocity - 1j * damping * rise, bernoulli - damping * potential])

    def surfaces(self, times: Array) -> Points:
        """The markers' places at each of the times, which are the steps too."""
        start = np.linspace(-self.depth * np.tan(self.angle(0)), self.length, self.markers) + 1j * self.depth
        state = np.array([start, np.zeros_like(start)])
        surfaces = [start]
        for time, step in zip(times, np.diff(times), strict=False):
            a = self.rates(time, state)
            b = self.rates(time + step / 2, state + step / 2 * a)
            c = self.rates(time + step / 2, state + step / 2 * b)
            state = state + step / 6 * (a + 2 * b + 2 * c + self.rates(time + step, state + step * c))
            # A sixth difference removes the sawtooth that markers grow, and leaves the waves alone.
            state[:, 3:-3] += np.diff(state, 6) / 64
            state = respaced(state)
            surfaces.append(state[0])
        return np.array(surfaces)
