"""A small column of water in a long tank, in 3D and in 2D, and what is known about it."""

SPACING = 0.02
WIDTH = 0.16
DEPTH = 0.2
DENSITY = 1000
GRAVITY = 9.81
PARTICLES = {3: 8 * 6 * 10, 2: 8 * 10}
SAMPLE_TIMES = [0, 0.005, 0.01, 0.015, 0.02]
FRAME_TIMES = [0, 0.01, 0.02]

# Settings for a run that goes on until it is stopped.
ENDLESS = ["time.end=10000", "output={probes_every: 0.01, frames_every: 1, pictures: 0}"]

COLUMN = {
    3: """\
spacing: 0.02
time: {end: 0.02}
compute: {backend: cpu}
fluids:
  - box: {min: [0, 0, 0], max: [0.16, 0.12, 0.2]}
solids:
  - name: tank
    box: {min: [0, 0, 0], max: [0.4, 0.12, 0.3]}
    container: true
probes:
  - {name: level, height: [0.08, 0.06]}
  - {name: floor, pressure: [0.08, 0.06, 0]}
  - {name: toe, velocity: [0.14, 0.06, 0.04]}
  - {name: tip, front: [1, 0, 0]}
  - {name: dry_pressure, pressure: [0.35, 0.06, 0.2]}
  - {name: dry_velocity, velocity: [0.35, 0.06, 0.2]}
output: {probes_every: 0.005, frames_every: 0.01, pictures: 0}
""",
    2: """\
dimensions: 2
spacing: 0.02
time: {end: 0.02}
compute: {backend: cpu}
fluids:
  - box: {min: [0, 0], max: [0.16, 0.2]}
solids:
  - name: tank
    box: {min: [0, 0], max: [0.4, 0.3]}
    container: true
probes:
  - {name: level, height: 0.08}
  - {name: floor, pressure: [0.08, 0]}
  - {name: toe, velocity: [0.14, 0.04]}
  - {name: tip, front: [1, 0]}
  - {name: dry_pressure, pressure: [0.35, 0.2]}
  - {name: dry_velocity, velocity: [0.35, 0.2]}
output: {probes_every: 0.005, frames_every: 0.01, pictures: 0}
""",
}
