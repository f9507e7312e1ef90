version: 1
dimensions: 2
spacing: 0.02
gravity: [0, -9.81]
time: {end: 0.04, cfl: 0.7}
compute: {backend: cpu, precision: fp32, sparse_product: cusparse}
domain: {min: [-0.12, -0.12], max: [0.42, 0.32], periodic: []}

output:
  probes_every: 0.04
  frames_every: 0.04
  checkpoint_every: 0
  checkpoint_wall_seconds: 300
  fields: []
  pictures: 0

solver:
  pressure: explicit
  tolerance: 0.001
  preconditioner: auto
  smoothing_ratio: 1.5
  sound_speed: 21.69976958403015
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

fluids:
  - material: "water"
    box: {min: [0, 0], max: [0.2, 0.12]}
    velocity: ["0", "0"]

solids:
  - name: "solid_0"
    box: {min: [0, 0], max: [0.3, 0.2]}
    container: true
    open: []
    wall: free_slip
  - name: "paddle"
    box: {min: [0.2, 0], max: [0.26, 0.18]}
    container: false
    wall: free_slip
    motion:
      translation: ["-2*t*t", "0"]
      rotation: {center: [0.23, 0.09], degrees: "0"}

probes:
  - {name: "level", height: [0.1]}
  - {name: "face", pressure: [0.2, 0.04], attached_to: "paddle"}
  - {name: "flow", velocity: [0.15, 0.08]}

spectra: []

view:
  style: spheres
  color: speed
  camera: {field_of_view: 30}
