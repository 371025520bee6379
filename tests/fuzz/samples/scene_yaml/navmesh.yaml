version: 1
environment:
  - {name: floor, box: {min: [-6, -6, -0.2], max: [6, 6, 0]}}
  - {heightmap: {file: grey.png, cell: [1, 1], z_scale: 0.004}, position: [1, 1, 0]}
pools: {boxes: [{name: small, box: [0.6, 0.8, 0.7]}]}
zones:
  all: {box: {min: [-6, -6, -1], max: [6, 6, 3]}}
populations:
  - {name: a, pool: boxes, zone: all, count: 3, orientation: {face_target: all},
     domain: {navmesh: {radius: 0.6, height: 1.8, step: 0.3, cell: 0.4, sampling: area,
                        reachable_from: [0, 0, 0]}}}
  - {name: b, pool: boxes, zone: all, count: 2, domain: {navmesh: {cell: 0.3, reach: 1}}}
