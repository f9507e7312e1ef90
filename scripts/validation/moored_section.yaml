# The ship section on springs of Sundsdal et al. (2025), per metre of its 0.586 m. The case gives the flap its record.
version: 1
dimensions: 2
spacing: 0.01
time: {end: 26}

fluids:
  - box: {min: [0, 0], max: [13.63, 1]}

solids:
  - {name: flume, box: {min: [-0.3, 0], max: [13.63, 1.2]}, container: true, open: [y_max]}
  - {name: sill, box: {min: [-0.3, 0], max: [0, 0.1]}}
  - name: flap
    box: {min: [-0.05, 0.1], max: [0, 1.2]}
    motion: {rotation: {center: [0, 0.1], degrees: 0}}
  - name: section
    polygon: [[6.8000, 0.8512], [6.8017, 0.8379], [6.8069, 0.8256], [6.8150, 0.8150], [6.8256, 0.8069],
              [6.8379, 0.8017], [6.8512, 0.8000], [7.1488, 0.8000], [7.1621, 0.8017], [7.1744, 0.8069],
              [7.1850, 0.8150], [7.1931, 0.8256], [7.1983, 0.8379], [7.2000, 0.8512], [7.2, 1.056],
              [6.8, 1.056]]
    floating: {mass: 79.86, center_of_mass: [7, 0.906], inertia: 1.656}

links:
  - {name: springs, body: section, spring: {point: [7, 0.906], anchor: [2, 0.906]}, stiffness: 102.4, damping: 14.85}
  - {name: rails, body: section, spring: {point: [7, 0.906], anchor: [7, 5.906]}, damping: 14.85}

absorbers:
  - box: {min: [10, 0], max: [13.63, 1.2]}

probes:
  - {name: section, pose: section}
  - {name: before, height: 3}

output: {frames_every: 0}
