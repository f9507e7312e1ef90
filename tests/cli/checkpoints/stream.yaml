# All that a checkpoint must hold: a stream, a paddle, a floating box, two fluids, heat, loads and spectra.
dimensions: 2
spacing: 0.02
time: {end: 0.6}
compute: {backend: cpu}
solver: {sound_speed: 25}
domain: {min: [-0.1, -0.1], max: [0.7, 0.5]}
materials:
  oil: {density: 800, rheology: {model: bingham, yield_stress: 1, consistency: 0.1, regularization: 1}, conductivity: 1000}
fluids:
  - {box: {min: [0, 0], max: [0.6, 0.12]}}
solids:
  - {name: tank, box: {min: [0, 0], max: [0.6, 0.4]}, container: true, wall: no_slip, temperature: 280}
  - {name: box, box: {min: [0.3, 0.08], max: [0.42, 0.16]}, floating: {density: 400}}
  - {name: paddle, box: {min: [0.16, 0.04], max: [0.2, 0.2]}, motion: {translation: ["0.02*sin(10*t)", 0]}}
inlets:
  - {center: [0.08, 0.25], direction: [0, -1], size: 0.04, speed: "1 - 0.2*sin(5*t)^2", material: oil, temperature: 350}
outlets:
  - {center: [0.6, 0.03], direction: [1, 0], size: 0.04, level: 0.11}
probes:
  - {name: level, height: 0.5}
  - {name: warmth, temperature: [0.08, 0.1]}
  - {name: load, force: box}
  - {name: place, pose: box}
spectra:
  - {name: flow, field: velocity, grid: 40, every: 0.1}
  - {name: waves, probe: level}
output: {probes_every: 0.01, frames_every: 0.1, pictures: 0}
