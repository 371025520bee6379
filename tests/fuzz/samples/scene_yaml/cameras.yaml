version: 1
environment:
  - {name: floor, box: {min: [-6, -6, -0.2], max: [6, 6, 0]}}
pools: {boxes: [{name: small, box: [0.6, 0.8, 0.7]}]}
zones:
  all: {box: {min: [-6, -6, -1], max: [6, 6, 3]}}
populations: [{name: boxes, pool: boxes, zone: all, count: 4}]
cameras:
  - {name: a, position: [-9, -6, 2], yaw: -50, pitch: -8, roll: 10, size: [80, 45],
     intrinsics: [[70, 0, 35], [0, 77, 25], [0, 0, 1]]}
  - {name: b, count: 2, zone: all, height: 1.5, look_at: boxes, distance: {uniform: [3, 6]}, fov: 50,
     attempts: 9, must_see: [{class: boxes, count: 1, share: 0.8, min_size: 4}]}
  - {name: c, zone: all, look_at: {anywhere_in: all}, clearance: 0.5, attempts: 9, size: [640, 480],
     intrinsics: {fx: {uniform: [400, 600]}, cx: 300}}
