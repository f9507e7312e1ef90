# A column of water falls in a tank and strikes a pillar. Small enough for a laptop's CPU. SI units.
version: 1
spacing: 0.015
time: {end: 1.5}

fluids:
  - box: {min: [0, 0, 0], max: [0.39, 0.6, 0.3]}

solids:
  - name: tank
    box: {min: [0, 0, 0], max: [1.5, 0.6, 0.9]}
    container: true
  - name: pillar
    cylinder: {start: [0.9, 0.3, 0], end: [0.9, 0.3, 0.5], radius: 0.06}

probes:
  - {name: level, height: [0.2, 0.3]}
  - {name: impact, pressure: [0.84, 0.3, 0.03]}
  - {name: flow, velocity: [0.7, 0.3, 0.03]}
  - {name: tip, front: [1, 0, 0]}

output: {probes_every: 0.005, frames_every: 0.05}
