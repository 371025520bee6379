version: 1
environment:
  - {name: floor, box: {min: [-6, -6, -0.2], max: [6, 6, 0]}}
pools:
  boxes: [{box: [0.4, 0.3, 0.3], scale: {log_normal: {median: 1, sigma: 0.1}}}]
  desks: [{box: [1.6, 0.8, 1], sockets: {tray: {position: [0.4, 0, 0.7], yaw: 15}},
           colliders: [{min: [-0.8, -0.4, 0.6], max: [0.8, 0.4, 0.7]}]}]
populations:
  - {name: desks, pool: desks, place: [{at: [2, 2], yaw: 90}, {at: [-3, 2, 0]}]}
  - {name: a, pool: boxes, anchor: desks, domain: sockets, count: 1}
  - {name: b, pool: boxes, anchor: desks, domain: {on_top: {levels: [0.7]}}, count: 1, overhang: 0.1}
  - {name: c, pool: boxes, anchor: desks, count: 4, alike: true, domain: {rows: {gap: 0.02, layers: 2}}}
  - {name: d, pool: boxes, anchor: {class: desks}, count: 1, domain: {left: {gap: 0.2, shift: 0.1}},
     orientation: face_anchor}
  - {name: e, pool: boxes, anchor: {parts: floor, yaw: 9}, domain: {near: 3}, count: 2,
     clusters: {shape: stack}}
