# The chains of configs/moored_box.yaml in still water. A small float moves their fairleads as a wave would.
version: 1
spacing: 0.1
time: {end: 8}

fluids:
  - box: {min: [-1.5, -0.5, -0.5], max: [1.5, 0.5, 0.1]}

solids:
  - {box: {min: [-1.5, -0.5, -0.5], max: [1.5, 0.5, 0.2]}, container: true, open: [z_max]}
  - name: box
    sphere: {center: [0, 0, 0.5], radius: 0.2}
    floating: {mass: 3.148, locked: [x, y, z, roll, pitch, yaw]}
    motion: {translation: ["0.08*tanh(t)*sin(2*pi*t/1.6)", 0, "0.06*tanh(t)^2*cos(2*pi*t/1.6)"]}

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

probes:
  - {name: fore, link: fore_port}
  - {name: aft, link: aft_port}

output: {probes_every: 0.01, frames_every: 0}
