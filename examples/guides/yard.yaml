# The scene of the manual's guides. Each of their examples replaces the sections that it names.
version: 1
environment:
  - {name: floor, box: {min: [0, 0, -0.2], max: [14, 8, 0]}, color: "#b9b7b0"}
pools:
  benches: [{builtin: bench}]
  bushes: [{builtin: bush}]
  cars: [{builtin: car}]
  cartons: [{builtin: carton}]
  chairs: [{builtin: chair}]
  cones: [{builtin: cone}]
  crates: [{builtin: crate}]
  drums: [{builtin: drum}]
  forklifts: [{builtin: forklift}]
  pallets: [{builtin: pallet}]
  people: [{person: {preset: adults, poses: [stand, walk]}}]
zones:
  yard: {box: {min: [0, 0, -1], max: [14, 8, 3]}}
  left: {box: {min: [0.5, 0.5, -1], max: [6, 7.5, 3]}}
  right: {box: {min: [8, 0.5, -1], max: [13.5, 7.5, 3]}}
populations:
  - {name: drums, pool: drums, zone: yard, count: 20}
cameras:
  - {name: view, position: [7, -11, 11], look_at: [7, 3.4, 0.5], fov: 50, size: [720, 320]}
lights:
  sky: {color: "#ffffff", strength: 0.7}
  sun: {strength: 0.7}
