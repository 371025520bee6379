// Meshes and images from the program, as src/studio/bundle.hpp packs them.
import * as three from "three";
import { send } from "./api";

/** Where some bytes start, and how many they are. */
type Span = [number, number];

interface PackedSurface {
  color: [number, number, number, number];
  emissive: [number, number, number];
  alpha: "opaque" | "mask" | "blend";
  cutoff: number;
  double_sided: boolean;
  image?: string;
  wrap?: [number, number];
  positions: Span;
  normals?: Span;
  texture_coordinates?: Span;
  colors?: Span;
  indices: Span;
}

interface Head<T> {
  models: Record<string, { start: number; surfaces: PackedSurface[] }>;
  images: Record<string, Span>;
  content: T;
}

export interface Surface {
  geometry: three.BufferGeometry;
  material: three.MeshLambertMaterial;
}

const mostSpareImages = 24;

/** By glTF's numbers. */
const wrappings: Record<number, three.Wrapping> = {
  33071: three.ClampToEdgeWrapping,
  33648: three.MirroredRepeatWrapping,
};

/** Keeps what the page has been sent, so that nothing is sent twice. */
export class ModelStore {
  private readonly models = new Map<string, { surfaces: Surface[]; images: string[] }>();
  private readonly images = new Map<string, three.TextureSource<ImageBitmap | null>>();
  private requests = 0;

  /** Posts `body`, keeps the reply's models and images, and returns its content. */
  async fetch<T>(path: string, body: object): Promise<T> {
    this.requests++;
    try {
      const known = [...this.models.keys(), ...this.images.keys()];
      return await this.unpack<T>(await (await send(path, { ...body, known })).arrayBuffer());
    } finally {
      this.requests--;
    }
  }

  surfaces(id: string): Surface[] {
    return this.models.get(id)?.surfaces ?? [];
  }

  /** Null for one that the browser cannot decode. */
  image(id: string): ImageBitmap | null {
    return this.images.get(id)?.data ?? null;
  }

  /** Frees all but these models and images, unless a reply on its way may count on them. */
  keep(ids: Iterable<string>): void {
    if (this.requests > 0) return;
    const wanted = new Set(ids);
    for (const [id, model] of this.models) {
      if (wanted.has(id)) {
        for (const image of model.images) wanted.add(image);
        continue;
      }
      for (const { geometry, material } of model.surfaces) {
        for (const part of [geometry, material.map, material]) part?.dispose();
      }
      this.models.delete(id);
    }
    // The next people are likely to wear much the same, and decoding is slow.
    const spare = [...this.images.keys()].filter((id) => !wanted.has(id));
    for (const id of spare.slice(0, -mostSpareImages)) this.images.delete(id);
  }

  private async unpack<T>(reply: ArrayBuffer): Promise<T> {
    const length = new DataView(reply).getUint32(0, true);
    const head: Head<T> = JSON.parse(new TextDecoder().decode(new Uint8Array(reply, 4, length)));
    const cut = (start: number, size: number) =>
      reply.slice(4 + length + start, 4 + length + start + size);

    const decode = async ([id, span]: [string, Span]) => {
      const options = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
      const bitmap = await createImageBitmap(new Blob([cut(...span)]), options).catch(() => null);
      this.images.set(id, new three.TextureSource(bitmap));
    };
    await Promise.all(Object.entries(head.images).map(decode));
    for (const [id, { start, surfaces }] of Object.entries(head.models)) {
      if (this.models.has(id)) continue;
      this.models.set(id, {
        images: surfaces.flatMap((surface) => surface.image ?? []),
        surfaces: surfaces.map((surface) => ({
          geometry: makeGeometry(surface, ([offset, size]) => cut(start + offset, size)),
          material: this.makeMaterial(surface),
        })),
      });
    }
    return head.content;
  }

  private makeMaterial(surface: PackedSurface): three.MeshLambertMaterial {
    const [red, green, blue, opacity] = surface.color;
    const material = new three.MeshLambertMaterial({
      color: new three.Color(red, green, blue),
      emissive: new three.Color(...surface.emissive),
      flatShading: !surface.normals,
      vertexColors: !!surface.colors,
      side: surface.double_sided ? three.DoubleSide : three.FrontSide,
      opacity: surface.alpha === "opaque" ? 1 : opacity,
      alphaTest: surface.alpha === "opaque" ? 0 : surface.cutoff,
    });
    const source = this.images.get(surface.image ?? "");
    if (source?.data && surface.wrap) {
      const [wrapS, wrapT] = surface.wrap.map((mode) => wrappings[mode] ?? three.RepeatWrapping);
      material.map = Object.assign(new three.Texture(), { source, wrapS, wrapT, flipY: false });
      material.map.colorSpace = three.SRGBColorSpace;
      material.map.needsUpdate = true;
    }
    return material;
  }
}

function makeGeometry(
  surface: PackedSurface,
  bytes: (span: Span) => ArrayBuffer,
): three.BufferGeometry {
  const geometry = new three.BufferGeometry();
  const add = (name: string, span: Span | undefined, width: number) => {
    if (!span) return;
    geometry.setAttribute(name, new three.BufferAttribute(new Float32Array(bytes(span)), width));
  };
  add("position", surface.positions, 3);
  add("normal", surface.normals, 3);
  add("uv", surface.texture_coordinates, 2);
  add("color", surface.colors, 4);
  return geometry.setIndex(new three.BufferAttribute(new Uint32Array(bytes(surface.indices)), 1));
}
