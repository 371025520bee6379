version: 1
environment:
  - {name: floor, box: {min: [-6, -6, -0.2], max: [6, 6, 0]}}
pools: {boxes: [{name: small, box: [0.6, 0.8, 0.7]}]}
zones:
  all: {box: {min: [-6, -6, -1], max: [6, 6, 3]}}
populations:
  - {name: a, pool: boxes, zone: all, count: {share: 0.2}, orientation: preserve, yaw: 9,
     domain: {grid: {cell: [2.7, 3.3], angle: 12, jitter: 0.1, levels: [0]}}}
  - {name: b, pool: boxes, zone: all, count: 3, orientation: spline_tangent, tilt: true,
     domain: {spline: {points: [[-5, -5], [0, -3], [5, 3]], gap: 0.5, offset: {normal: [0, 0.1]}}}}
  - {name: c, pool: boxes, zone: all, count: 2,
     domain: {spline: {points: [[-5, 5], [5, 5]], sampling: queue, gap: {uniform: [0.2, 0.5]}}}}
  - {name: d, pool: boxes, zone: all, count: fill,
     domain: {spline: {points: [[-5, 2], [0, 2]], sampling: step, step: 2,
                       lanes: [{offset: -1}, {offset: 1, reverse: true}]}}}
