# Shallow water in a rolling tank breaks against the side: SPHERIC Test 10 (Botia-Vera et al. 2010).
# The roll here is a sine of the experiment's amplitude and period; scripts/validate uses the recorded one.
version: 1
dimensions: 2
spacing: 0.002
time: {end: 8.3}

materials:
  water: {density: 998, kinematic_viscosity: 8.96e-7}

fluids:
  - box: {min: [-0.45, 0], max: [0.45, 0.093]}

solids:
  - name: tank
    box: {min: [-0.45, 0], max: [0.45, 0.508]}
    container: true
    motion:
      rotation: {center: [0, 0], degrees: "4*tanh(10*t^2)*sin(2*pi*(t - 0.17)/1.637)"}

probes:
  - {name: sensor, pressure: [-0.45, 0.093], attached_to: tank}
  - {name: load, force: tank}

output: {probes_every: 0.002}
