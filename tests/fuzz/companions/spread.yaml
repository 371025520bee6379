version: 1
environment:
  - {name: floor, box: {min: [-6, -6, -0.2], max: [6, 6, 0]}}
pools: {boxes: [{name: small, box: [0.6, 0.8, 0.7]}]}
zones:
  all: {box: {min: [-6, -6, -1], max: [6, 6, 3]}}
populations: [{name: boxes, pool: boxes, zone: all, count: 2, spread: {image: grey.png}}]
