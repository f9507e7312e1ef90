# Lava wells out onto cold ground, and stiffens where it cools. The conductivity is raised a thousandfold, so that
# it does so within the minute. SI units.
version: 1
dimensions: 2
spacing: 0.025
time: {end: 40}

solver: {pressure: implicit}

materials:
  lava:
    density: 2600
    rheology: {model: bingham, yield_stress: 500, consistency: 1000}
    arrhenius: {activation_energy: 100000, reference_temperature: 1400}
    conductivity: 1500
    specific_heat: 1200

solids:
  - {name: ground, polygon: [[0, -0.2], [8, -0.2], [8, 0], [5, 0], [0, 1]], temperature: 600}
  - {name: cliff, box: {min: [-0.2, -0.2], max: [0, 2.2]}}

inlets:
  - {center: [0, 1.25], direction: [1, 0], size: 0.3, material: lava, speed: 0.2, temperature: 1400}

probes:
  - {name: toe, front: [1, 0]}

view: {color: temperature}
