import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

export const viewportKeys = "Arrows move, Shift and arrows turn, + and − zoom, Home shows all.";

/** Without one, smoothing edges more than doubles the time of a drawing. */
function hasGraphicsCard(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = info && gl?.getParameter(info.UNMASKED_RENDERER_WEBGL);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return !/swiftshader|llvmpipe/i.test(name ?? "");
}

/** A lit 3D view with Z up, turned by mouse or keyboard. It draws only when asked to. */
export class Viewport {
  readonly scene = new three.Scene();
  readonly camera = new three.PerspectiveCamera(40);
  readonly controls: OrbitControls;
  readonly renderer: three.WebGLRenderer;
  /** Called after each drawing, for what lies over the canvas. */
  onDrawn?: () => void;
  private readonly bounds = new three.Box3();
  private readonly toward = new three.Vector3();
  private isAsked = false;

  /** Throws where the browser has no WebGL 2. */
  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new three.WebGLRenderer({ canvas, antialias: hasGraphicsCard() });
    this.renderer.localClippingEnabled = true;
    this.scene.background = new three.Color("#e9ecf0");
    const sky = new three.HemisphereLight("#ffffff", "#8c8780", 1.9);
    sky.position.set(0, 0, 1);
    const sun = new three.DirectionalLight("#fffaf2", 1.5);
    sun.position.set(-0.45, -0.7, 0.8);
    this.scene.add(sky, sun);

    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.zoomToCursor = true;
    this.controls.keyPanSpeed = 30;
    this.controls.keyRotateSpeed = 12;
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener("change", () => this.draw());
    canvas.tabIndex = 0;
    canvas.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  /** Shows all of `bounds` from the direction `toward`. Home comes back here. */
  fit(bounds: three.Box3 = this.bounds, toward: three.Vector3 = this.toward): void {
    if (bounds.isEmpty()) return;
    this.bounds.copy(bounds);
    this.toward.copy(toward).normalize();
    const center = bounds.getCenter(this.controls.target);
    this.camera.position.copy(center).add(this.toward);
    this.camera.lookAt(center);
    const tall = Math.tan(three.MathUtils.degToRad(this.camera.fov / 2)) / 1.08;
    const wide = tall * (this.canvas.clientWidth / this.canvas.clientHeight || 1);
    const toCamera = this.camera.quaternion.clone().invert();
    let distance = 0.1;
    for (const x of [bounds.min.x, bounds.max.x]) {
      for (const y of [bounds.min.y, bounds.max.y]) {
        for (const z of [bounds.min.z, bounds.max.z]) {
          const corner = new three.Vector3(x, y, z).sub(center).applyQuaternion(toCamera);
          const needed = Math.max(Math.abs(corner.x) / wide, Math.abs(corner.y) / tall);
          distance = Math.max(distance, corner.z + needed);
        }
      }
    }
    this.camera.position.copy(center).addScaledVector(this.toward, distance);
    this.controls.update();
    this.draw();
  }

  draw(): void {
    if (this.isAsked) return;
    this.isAsked = true;
    requestAnimationFrame(() => {
      this.isAsked = false;
      if (!this.prepareCamera()) return;
      this.renderer.render(this.scene, this.camera);
      this.onDrawn?.();
    });
  }

  /** False while the canvas is hidden. */
  private prepareCamera(): boolean {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0 || height === 0) return false;
    const size = this.renderer.getSize(new three.Vector2());
    if (size.x !== width || size.y !== height) {
      this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    }
    const distance = this.controls.getDistance();
    const span = this.bounds.getSize(new three.Vector3()).length();
    this.camera.aspect = width / height;
    this.camera.near = distance / 50;
    this.camera.far = 20 * (distance + span);
    this.camera.updateProjectionMatrix();
    return true;
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === "Home") this.fit();
    const factor = { "+": 0.85, "=": 0.85, "-": 1 / 0.85 }[event.key];
    if (!factor) return;
    this.camera.position.lerp(this.controls.target, 1 - factor);
    this.controls.update();
  }
}
