version: 1
dimensions: 2
spacing: 0.01
gravity: [8, 0]
time: {end: 0.01, cfl: 0.7}
compute: {backend: cpu, precision: fp32, sparse_product: cusparse}
domain: {min: [0, -0.06], max: [0.08, 0.16], periodic: [x]}

output:
  probes_every: 0.01
  frames_every: 0
  checkpoint_every: 0
  checkpoint_wall_seconds: 300
  fields: []
  pictures: 0

solver:
  pressure: explicit
  tolerance: 0.001
  preconditioner: auto
  smoothing_ratio: 1.5
  sound_speed: 10
  artificial_viscosity: 0.02
  density_diffusion: 0.1
  shifting: auto
  viscosity: auto
  smagorinsky: 0

materials:
  "water":
    density: 1000
    kinematic_viscosity: 1.0e-06
    surface_tension: 0
    conductivity: 0.6
    specific_heat: 4182
  "oil":
    density: 1000
    kinematic_viscosity: 0.2
    surface_tension: 0
    conductivity: 0.6
    specific_heat: 4182

fluids:
  - material: "oil"
    box: {min: [0, 0], max: [0.08, 0.1]}
    velocity: ["0", "0"]

solids:
  - name: "solid_0"
    box: {min: [0, 0], max: [0.08, 0.1]}
    container: true
    open: []
    wall: no_slip

probes: []

spectra: []

view:
  style: spheres
  color: speed
  camera: {field_of_view: 30}
