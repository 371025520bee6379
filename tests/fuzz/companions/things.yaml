version: 1
environment:
  - {name: floor, box: {min: [-6, -6, -0.2], max: [6, 6, 0]}}
pools:
  boxes: [{name: small, box: [0.3, 0.3, 0.3]}]
  desks: [{box: [1.6, 0.8, 0.7], sockets: {tray: [0.4, 0, 0.7]}}]
  places: [{group: place}]
groups:
  place: [{pool: desks, class: desk}, {pool: boxes, "on": desks, socket: tray}]
zones:
  all: {box: {min: [-6, -6, -1], max: [6, 6, 3]}}
populations:
  - {name: places, pool: places, zone: all, count: 1, permanent: true}
  - {name: loose, pool: boxes, anchor: {class: desk}, domain: on_top, count: 1}
  - {name: stack, pool: boxes, zone: all, count: 2, clusters: {shape: stack}}
  - {name: route, pool: boxes, zone: all, count: 1, domain: {spline: {points: [[-5, 0], [5, 1]]}}}
  - {name: cells, pool: boxes, zone: all, count: 2, domain: {grid: {cell: 9}}}
distances: [{between: [route, stack], min: 0.5}]
lights: {lamps: [{name: torch, zone: all, height: 2.5, strength: 1}]}
