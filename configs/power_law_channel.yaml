# A shear-thinning paste between two plates, whose profile is blunter than a parabola. SI units.
version: 1
dimensions: 2
spacing: 0.0025
gravity: [0.1, 0]
time: {end: 15}

domain: {periodic: [x]}

materials:
  paste:
    density: 1000
    rheology: {model: power_law, consistency: 2, flow_index: 0.5}

fluids:
  - {material: paste, box: {min: [0, -0.05], max: [0.05, 0.05]}}

solids:
  - {name: channel, box: {min: [0, -0.05], max: [0.05, 0.05]}, container: true}

probes:
  - {name: centre, velocity: [0.025, 0]}

view: {color: viscosity}
