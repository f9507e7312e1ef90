# Air turns between a warm wall and a cold one, at a Rayleigh number of 100,000 (de Vahl Davis 1983). SI units.
version: 1
dimensions: 2
spacing: 0.0005
time: {end: 12}

materials:
  air:
    density: 1.2
    kinematic_viscosity: 1.5e-5
    conductivity: 0.025479
    specific_heat: 1005
    thermal_expansion: 0.0034
    reference_temperature: 293

fluids:
  - {material: air, box: {min: [0, 0], max: [0.04, 0.04]}, temperature: 293}

solids:
  - {name: cavity, box: {min: [0, 0], max: [0.04, 0.04]}, container: true}
  - {name: warm, box: {min: [-0.001, 0], max: [0, 0.04]}, temperature: 300.423}
  - {name: cold, box: {min: [0.04, 0], max: [0.041, 0.04]}, temperature: 285.577}

probes:
  - {name: rising, velocity: [0.0026, 0.02]}

view: {color: temperature}
