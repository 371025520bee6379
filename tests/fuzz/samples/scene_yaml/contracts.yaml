version: 1
environment:
  - {name: floor, box: {min: [-6, -6, -0.2], max: [6, 6, 0]}}
  - {name: tent, mesh: tent.obj, up: z, position: [2, 2, 0], yaw: 17, solid: false}
pools:
  boxes:
    - {name: small, box: [0.6, 0.8, 0.7], weight: 3, scale: {uniform: [0.7, 1.2]}}
    - {mesh: tent.obj, up: z, front: x, size: {width: {triangular: [0.5, 0.6, 0.9]}}}
zones:
  west: {polygon: [[-6, -5], [0, -4], [-3, 0], [0, 5], [-5, 6]], z: [-1, 2.5]}
  hill: {circle: {center: [3, 3], radius: 3}, z: [-1, 2.5]}
populations:
  - {name: a, pool: boxes, zone: hill, count: 3, orientation: align_surface_normal, sink: 0.3,
     max_slope: 50, spacing: {mode: footprint, distance: 0.3}, attempts: 9}
  - {name: b, pool: boxes, zone: west, exclude: [hill], count: {poisson: 2}, ground: [floor],
     orientation: random_euler, support_tolerance: 0.1, representation: instanced}
  - {name: c, pool: boxes, zone: west, count: 2, grounding: pivot, orientation: {fixed: [10, 5, 0]}}
distances: [{between: [b, a], min: 0.5, max: 20, mode: footprint}]
