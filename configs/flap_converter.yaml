# Waves rock a flap on the bed, and a damper in its hinge takes their power: an oscillating wave surge
# converter at 1:25, in the tank of Wei et al. (2015).
version: 1
dimensions: 2
spacing: 0.02
time: {end: 20}

fluids:
  - box: {min: [0, 0], max: [18.42, 0.691]}

solids:
  - {name: tank, box: {min: [-0.4, 0], max: [18.42, 1]}, container: true, open: [y_max]}
  - name: bed
    polygon: [[4.82, 0], [18.42, 0], [18.42, 0.356], [12.22, 0.356], [8.52, 0.155], [6.12, 0.155]]
  - {name: base, box: {min: [7.86, 0.155], max: [7.98, 0.255]}}
  - name: piston
    box: {min: [-0.06, 0], max: [0, 1]}
    motion: {waves: {height: 0.2, period: 2, depth: 0.691}}
  - name: flap
    polygon: [[7.86, 0.315], [7.868, 0.285], [7.89, 0.263], [7.92, 0.255], [7.95, 0.263], [7.972, 0.285], [7.98, 0.315],
              [7.98, 0.795], [7.86, 0.795]]
    floating: {mass: 33.04, center_of_mass: [7.92, 0.355], inertia: 1.79}

links:
  - {name: pivot, body: flap, hinge: {point: [7.92, 0.315], limits: [-70, 70]}, damping: 20}

absorbers:
  - box: {min: [13.42, 0], max: [18.42, 1]}

probes:
  - {name: pivot, link: pivot}
  - {name: before, height: 3.99}
  - {name: behind, height: 8.82}
