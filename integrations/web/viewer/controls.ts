// Turns the pointer and the keys into where the camera looks, and where its user wants to go.

import * as THREE from "three";

const RADIANS_PER_PX = 0.004;
const MAX_PITCH = 1.55;
/** By the keys' places, so that they lie alike on every keyboard. */
const DIRECTIONS: Record<string, [right: number, up: number, back: number]> = {
  KeyW: [0, 0, -1],
  ArrowUp: [0, 0, -1],
  KeyS: [0, 0, 1],
  ArrowDown: [0, 0, 1],
  KeyA: [-1, 0, 0],
  ArrowLeft: [-1, 0, 0],
  KeyD: [1, 0, 0],
  ArrowRight: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};

export class Controls {
  private readonly held = new Set<string>();
  private wheelPx = 0;

  constructor(canvas: HTMLCanvasElement, camera: THREE.Camera) {
    camera.rotation.order = "YXZ";
    let last = new THREE.Vector2();
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      last = new THREE.Vector2(event.clientX, event.clientY);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) {
        const pitch = camera.rotation.x - (event.clientY - last.y) * RADIANS_PER_PX;
        camera.rotation.x = THREE.MathUtils.clamp(pitch, -MAX_PITCH, MAX_PITCH);
        camera.rotation.y -= (event.clientX - last.x) * RADIANS_PER_PX;
        last.set(event.clientX, event.clientY);
      }
    });
    canvas.addEventListener("wheel", (event) => (this.wheelPx += event.deltaY), { passive: true });
    addEventListener("keydown", (event) => this.held.add(event.code));
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());
  }

  get isHurrying(): boolean {
    return this.held.has("ShiftLeft") || this.held.has("ShiftRight");
  }

  /** To the camera's right, up, and to its back. It has a length of 1 or 0. */
  wish(): THREE.Vector3 {
    const sum = new THREE.Vector3();
    for (const code of this.held) {
      sum.add(new THREE.Vector3(...(DIRECTIONS[code] ?? [0, 0, 0])));
    }
    return sum.normalize();
  }

  /** How far the wheel has turned backwards since the last call. */
  takeWheelPx(): number {
    const turnedPx = this.wheelPx;
    this.wheelPx = 0;
    return turnedPx;
  }
}
