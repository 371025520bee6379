"""The scatter workload on Blender's Distribute Points on Faces, as a Poisson disk.

blender -b --factory-startup -t 1 --python scatter_blender.py -- SIDE
"""

import json
import sys
import time

import bpy
from mathutils.kdtree import KDTree

# The density of its candidates at which it keeps 0.45 a square metre.
DENSITY = 1.7
CHECKED = 20_000


def main(side: float) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.mesh.primitive_plane_add(size=side)
    floor = bpy.context.object
    tree = bpy.data.node_groups.new("scatter", "GeometryNodeTree")
    tree.inputs.new("NodeSocketGeometry", "Geometry")
    tree.outputs.new("NodeSocketGeometry", "Geometry")
    kinds = ["NodeGroupInput", "GeometryNodeDistributePointsOnFaces"]
    kinds += ["GeometryNodePointsToVertices", "NodeGroupOutput"]
    nodes = [tree.nodes.new(kind) for kind in kinds]
    for source, target in zip(nodes, nodes[1:]):
        tree.links.new(source.outputs[0], target.inputs[0])
    nodes[1].distribute_method = "POISSON"
    nodes[1].inputs["Distance Min"].default_value = 1
    nodes[1].inputs["Density Max"].default_value = DENSITY

    start = time.process_time()
    floor.modifiers.new("scatter", "NODES").node_group = tree
    points = floor.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices
    seconds = time.process_time() - start

    index = KDTree(len(points))
    for point in points:
        index.insert(point.co, point.index)
    index.balance()
    least = min(index.find_n(point.co, 2)[1][2] for point in points[:CHECKED])
    print("RESULT", json.dumps({"seconds": seconds, "placed": len(points), "least": least}))


main(float(sys.argv[-1]))
