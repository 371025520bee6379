version: 1
environment:
  - {name: floor, box: {min: [-6, -6, -0.2], max: [6, 6, 0]}}
pools:
  boxes: [{box: [0.6, 0.8, 0.7]}]
  staff: [{person: {conditions: worker, wear: [hard_hat], poses: [walk]}}]
zones: {all: {box: {min: [-1, -1, -1], max: [1, 1, 3]}}}
populations:
  - {name: staff, class: person, pool: staff, zone: all, count: 1}
  - {name: boxes, pool: boxes, zone: all, count: 2, attempts: 9, spacing: {mode: center, distance: 5}}
cameras:
  - {name: eye, position: [0, -4, 1.5], look_at: [0, 0, 1], size: [32, 32]}
  - {name: buried, position: [0, 0, -0.1], look_at: [0, 1, 0]}
labels: {min_pixels: 1}
