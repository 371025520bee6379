"""Prints the cameras and lights of a frame, as JSON. It needs OpenUSD's Python."""

import json
import sys

from pxr import Usd, UsdGeom, UsdLux

NOW = Usd.TimeCode.Default()


def main():
    stage = Usd.Stage.Open(sys.argv[1])
    found = {"cameras": {}, "lights": {}, "colors": {}, "films": []}
    for prim in stage.Traverse():
        name = prim.GetDisplayName() or prim.GetName()
        if prim.IsA(UsdGeom.Camera):
            frustum = UsdGeom.Camera(prim).GetCamera(NOW).frustum
            to_clip = frustum.ComputeViewMatrix() * frustum.ComputeProjectionMatrix()
            found["cameras"][name] = [list(row) for row in to_clip.GetTranspose()]
            tenths = UsdGeom.Camera(prim).GetHorizontalApertureAttr().Get()
            found["films"].append(tenths / 10 * UsdGeom.GetStageMetersPerUnit(stage))
        elif prim.HasAPI(UsdLux.LightAPI):
            world = UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(NOW)
            found["lights"][name] = {
                "type": prim.GetTypeName(),
                "position": list(world.ExtractTranslation()),
                "direction": list(world.TransformDir((0, 0, -1))),
                "color": list(UsdLux.LightAPI(prim).GetColorAttr().Get()),
            }
        elif prim.HasAttribute("inputs:diffuseColor"):
            color = prim.GetAttribute("inputs:diffuseColor").Get()
            found["colors"][str(prim.GetPath())] = list(color)
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main()
