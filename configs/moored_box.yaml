# A box on four slack chains rides regular waves, as in the tests of Wu et al. (2019). The surface is at z = 0.
version: 1
spacing: 0.02
time: {end: 10}

fluids:
  - box: {min: [-2, -0.5, -0.5], max: [5, 0.5, 0]}

solids:
  - {name: flume, box: {min: [-2.3, -0.5, -0.5], max: [5, 0.5, 0.2]}, container: true, open: [z_max]}
  - name: piston
    box: {min: [-2.06, -0.5, -0.5], max: [-2, 0.5, 0.2]}
    motion: {waves: {height: 0.12, period: 1.6, depth: 0.5}}
  - name: box
    box: {min: [-0.1, -0.1, -0.0786], max: [0.1, 0.1, 0.0534]}
    floating: {mass: 3.148, center_of_mass: [0, 0, -0.0126], inertia: [0.015, 0.015, 0.021]}

links:
  - name: fore_port
    body: box
    line: {point: [-0.1, -0.1, -0.0736], anchor: [-1.385, -0.423, -0.5], length: 1.455,
           mass_per_length: 0.0607, axial_stiffness: 29, diameter: 0.003656}
  - name: fore_starboard
    body: box
    line: {point: [-0.1, 0.1, -0.0736], anchor: [-1.385, 0.423, -0.5], length: 1.455,
           mass_per_length: 0.0607, axial_stiffness: 29, diameter: 0.003656}
  - name: aft_port
    body: box
    line: {point: [0.1, -0.1, -0.0736], anchor: [1.385, -0.423, -0.5], length: 1.455,
           mass_per_length: 0.0607, axial_stiffness: 29, diameter: 0.003656}
  - name: aft_starboard
    body: box
    line: {point: [0.1, 0.1, -0.0736], anchor: [1.385, 0.423, -0.5], length: 1.455,
           mass_per_length: 0.0607, axial_stiffness: 29, diameter: 0.003656}

absorbers:
  - box: {min: [1.9, -0.5, -0.5], max: [5, 0.5, 0.2]}

probes:
  - {name: box, pose: box}
  - {name: fore, link: fore_port}
  - {name: aft, link: aft_port}
