"""One small sheet in every mesh format."""

import base64
import json
import struct
import zlib

CORNERS = [(0, 0, 0), (2, 0, 0), (2, 3, 0), (0, 3, 1)]
FACES = [(0, 1, 2), (0, 2, 3)]
SHEET = {"triangles": 2, "min": [0, 0, 0], "max": [2, 3, 1]}


def pack(code, rows, order="<"):
    return b"".join(struct.pack(order + code, *row) for row in rows)


def lines(pattern, rows):
    return "".join(pattern.format(*row) + "\n" for row in rows)


class Gltf(dict):
    """The sheet as glTF, for a test to change."""

    def __init__(self, **changes):
        super().__init__(asset={"version": "2.0"}, accessors=[], bufferViews=[])
        self.binary = b""
        self.primitive = {
            "attributes": {"POSITION": self.accessor("3f", CORNERS)},
            "indices": self.accessor("H", [(index,) for face in FACES for index in face]),
        }
        self.update(meshes=[{"primitives": [self.primitive]}], nodes=[{"mesh": 0}])
        self.update({"scenes": [{"nodes": [0]}], **changes})

    def accessor(self, code, rows):
        data = pack(code, rows)
        view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)}
        self.binary += data + bytes(-len(data) % 4)
        self["accessors"].append(
            {
                "bufferView": len(self["bufferViews"]),
                "componentType": {"B": 5121, "H": 5123, "f": 5126}[code[-1]],
                "type": {"": "SCALAR", "3": "VEC3", "4": "VEC4", "16": "MAT4"}[code[:-1]],
                "count": len(rows),
            }
        )
        self["bufferViews"].append(view)
        return len(self["accessors"]) - 1

    def text(self, uri=None):
        uri = uri or "data:application/gltf-buffer;base64," + base64.b64encode(self.binary).decode()
        return json.dumps({**self, "buffers": [{"byteLength": len(self.binary), "uri": uri}]})

    def glb(self):
        text = json.dumps({**self, "buffers": [{"byteLength": len(self.binary)}]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.binary), b"BIN") + self.binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def ply(form="ascii", corners=CORNERS, faces=FACES):
    header = f"ply\nformat {form} 1.0\ncomment by hand\nelement vertex {len(corners)}\n"
    header += lines("property float {}", "xyz")
    header += f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n"
    if form == "ascii":
        return (header + lines("{} {} {}", corners) + lines("3 {} {} {}", faces)).encode()
    order = ">" if "big" in form else "<"
    rows = [(3, *face) for face in faces]
    return header.encode() + pack("3f", corners, order) + pack("B3i", rows, order)


def text_stl():
    facet = "facet normal 0 0 1\nouter loop\n{}endloop\nendfacet\n"
    facets = [facet.format(lines("vertex {} {} {}", [CORNERS[i] for i in f])) for f in FACES]
    return f"solid plate\n{''.join(facets)}endsolid plate\n".encode()


def binary_stl():
    rows = [(0, 0, 1, *(x for i in face for x in CORNERS[i]), 0) for face in FACES]
    return b"solid, yet binary".ljust(80) + struct.pack("<I", 2) + pack("12fH", rows)


def collada(up="Z_UP", node='<instance_geometry url="#g"/>', library=""):
    return f"""<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01" name="cm"/><up_axis>{up}</up_axis></asset>
<library_geometries><geometry id="g" name="Slab"><mesh>
<source id="p"><float_array id="a" count="12">{lines("{} {} {}", CORNERS)}</float_array>
<technique_common><accessor source="#a" count="4" stride="3">
{lines('<param name="{}" type="float"/>', "XYZ")}</accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="2"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2 0 2 3</p></triangles>
</mesh></geometry></library_geometries>
<library_nodes>{library}</library_nodes>
<library_visual_scenes><visual_scene id="s"><node id="n" name="Floor">{node}</node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene>
</COLLADA>
""".encode()


# Each record is a name, values and inner records.
FBX = [
    ("FBXHeaderExtension", [], [("FBXVersion", [7400], [])]),
    (
        "GlobalSettings",
        [],
        [
            (
                "Properties70",
                [],
                [
                    ("P", ["UpAxis", "int", "Integer", "", 2], []),
                    ("P", ["UnitScaleFactor", "double", "Number", "", 2.54], []),
                ],
            )
        ],
    ),
    (
        "Objects",
        [],
        [
            (
                "Geometry",
                [2**40, "Geometry::Slab", "Mesh"],
                [
                    (
                        "Vertices",
                        [[float(x) for corner in CORNERS for x in corner]],
                        [],
                    ),
                    ("PolygonVertexIndex", [[0, 1, 2, ~3]], []),
                ],
            ),
            ("Model", [2**41, "Model::Floor", "Mesh"], [("Version", [232], [])]),
        ],
    ),
    (
        "Connections",
        [],
        [("C", ["OO", 2**41, 0.0], []), ("C", ["OO", 2**40, 2**41], [])],
    ),
]


def text_fbx(records=FBX):
    def value(item):
        if isinstance(item, list):
            return f"*{len(item)} {{\na: {','.join(map(str, item))}\n}}"
        return json.dumps(item or 0 if isinstance(item, float) else item)

    text = b""
    for name, values, inner in records:
        text += f"{name}: {', '.join(map(value, values))}".encode()
        text += b" {\n" + text_fbx(inner) + b"}\n" if inner else b"\n"
    return text


def binary_fbx():
    def value(item):
        if isinstance(item, str):
            text = "\0\1".join(reversed(item.split("::"))).encode()
            return b"S" + struct.pack("<I", len(text)) + text
        if isinstance(item, list):
            code = "d" if isinstance(item[0], float) else "i"
            data = struct.pack(f"<{len(item)}{code}", *item)
            return code.encode() + struct.pack("<3I", len(item), 0, len(data)) + data
        if item == 0 or item > 2**31:
            return b"L" + struct.pack("<q", int(item))
        if isinstance(item, float):
            return b"D" + struct.pack("<d", item)
        return b"I" + struct.pack("<i", item)

    def encode(records, start):
        data = b""
        for name, values, inner in records:
            own = b"".join(map(value, values))
            end = start + len(data) + 13 + len(name) + len(own)
            below = encode(inner, end) if inner else b""
            data += struct.pack("<3IB", end + len(below), len(values), len(own), len(name))
            data += name.encode() + own + below
        return data + bytes(13)

    return b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400) + encode(FBX, 27)


OBJ = lines("v {} {} {}", CORNERS) + "f 1 2 3 4\n"
TEXT_FILES = {
    "a.gltf": Gltf().text().encode(),
    "a.obj": OBJ.encode(),
    "text.ply": ply(),
    "text.stl": text_stl(),
    "a.dae": collada(),
    "text.fbx": text_fbx(),
}
FILES = {
    **TEXT_FILES,
    "a.glb": Gltf().glb(),
    "little.ply": ply("binary_little_endian"),
    "big.ply": ply("binary_big_endian"),
    "binary.stl": binary_stl(),
    "binary.fbx": binary_fbx(),
}


def shape(found):
    return {key: found[key] for key in SHEET}


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def draco(stream=None, points=len(CORNERS), metadata=b""):
    """The sheet with KHR_draco_mesh_compression; by default in Draco's plainest coding."""
    if stream is None:
        stream = b"DRACO\2\2\1\0" + struct.pack("<H", 0x8000 if metadata else 0) + metadata
        stream += varint(len(FACES)) + varint(points) + b"\1" + pack("3B", FACES)
        stream += bytes([1, 1, 0, 9, 3, 0, 0, 0]) + pack("3f", CORNERS)
    gltf = Gltf(extensionsRequired=["KHR_draco_mesh_compression"])
    view = gltf.accessor("B", [(byte,) for byte in stream])
    for accessor in gltf["accessors"]:
        del accessor["bufferView"]
    compressed = {"bufferView": view, "attributes": {"POSITION": 0}}
    gltf.primitive["extensions"] = {"KHR_draco_mesh_compression": compressed}
    return gltf


def png(width, height, rows, *chunks):
    """An 8-bit grey image, whose header need not fit its rows."""
    header = b"IHDR" + struct.pack(">II5B", width, height, 8, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(b"".join(b"\0" + bytes(row) for row in rows))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (header, *chunks, pixels, b"IEND")
    )
