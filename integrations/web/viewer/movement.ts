// Moves the camera: through the air, or on foot among the colliders.

import * as THREE from "three";
import type { StreamedWorld } from "../src/three/index.js";
import type { Controls } from "./controls.js";

export const EYE_HEIGHT_M = 1.7;
const HURRY = 3;
/** In a second, a flier covers this much more than its height. */
const MIN_FLYING_SPEED = 12;
const WHEEL_SECONDS_PER_PX = 0.002;

const WALKING_SPEED = 2.6;
const GRAVITY = 9.8;
/** A walker steps onto what is lower than this, and is stopped by what is at these heights. */
const STEP_M = 0.5;
const FEELER_HEIGHTS_M = [STEP_M + 0.05, EYE_HEIGHT_M - 0.2];
const RADIUS_M = 0.25;
const MAX_STRIDE_SECONDS = 0.04;
/** Colliders are fetched this far round the walker, and again when it has gone this far. */
const COLLIDER_REACH_M = 90;
const REFETCH_M = 20;
const DOWN = new THREE.Vector3(0, -1, 0);

function groundUnder(world: StreamedWorld, at: THREE.Vector3): number {
  return Math.max(world.groundHeightM([at.x, at.z]), world.info.seaLevelM - 1);
}

export function clearanceM(world: StreamedWorld, camera: THREE.Camera): number {
  return camera.position.y - Math.max(groundUnder(world, camera.position), world.info.seaLevelM);
}

export function fly(world: StreamedWorld, camera: THREE.Camera, controls: Controls, seconds: number): void {
  const speed = (MIN_FLYING_SPEED + clearanceM(world, camera)) * (controls.isHurrying ? HURRY : 1);
  const step = controls.wish().multiplyScalar(speed * seconds);
  camera.translateX(step.x).translateZ(step.z + controls.takeWheelPx() * WHEEL_SECONDS_PER_PX * speed);
  camera.position.y += step.y;
  camera.position.y += Math.max(1 - clearanceM(world, camera), 0);
}

export class Walker {
  private readonly feet: THREE.Vector3;
  private readonly rays = new THREE.Raycaster();
  private colliders?: THREE.Mesh[];
  private fetchedAt?: THREE.Vector3;
  private fallingSpeed = 0;

  /** It starts on the ground under the camera. */
  constructor(
    private readonly world: StreamedWorld,
    private readonly camera: THREE.Camera,
    private readonly onError: (error: Error) => void,
  ) {
    this.feet = camera.position.clone().setY(groundUnder(world, camera.position));
    if (clearanceM(world, camera) > 2 * EYE_HEIGHT_M) {
      camera.rotation.x = 0;
    }
  }

  walk(controls: Controls, seconds: number): void {
    controls.takeWheelPx();
    if (!this.fetchedAt || this.fetchedAt.distanceTo(this.feet) > REFETCH_M) {
      this.fetchColliders();
    }
    const velocity = controls.wish().setY(0).applyAxisAngle(DOWN, -this.camera.rotation.y);
    velocity.multiplyScalar(WALKING_SPEED * (controls.isHurrying ? HURRY : 1));
    // Short strides, so that a slow frame cannot carry it through a wall.
    const strides = Math.ceil(seconds / MAX_STRIDE_SECONDS);
    for (let stride = 0; stride < strides && this.colliders; stride++) {
      this.feet.add(this.slide(velocity.clone().multiplyScalar(seconds / strides)));
      this.fall(seconds / strides);
    }
    this.camera.position.copy(this.feet).y += EYE_HEIGHT_M;
  }

  private fetchColliders(): void {
    const { x, z } = (this.fetchedAt = this.feet.clone());
    this.world
      .collidersIn([x - COLLIDER_REACH_M, z - COLLIDER_REACH_M], [x + COLLIDER_REACH_M, z + COLLIDER_REACH_M])
      .then((colliders) => (this.colliders = colliders), this.onError);
  }

  /** Returns as much of a step as the walls allow. */
  private slide(step: THREE.Vector3): THREE.Vector3 {
    const wall = this.wallAcross(step);
    if (!wall) {
      return step;
    }
    const along = step.projectOnPlane(wall).setY(0);
    return this.wallAcross(along) ? along.setScalar(0) : along;
  }

  /** Returns the normal of what is in the way of a step. */
  private wallAcross(step: THREE.Vector3): THREE.Vector3 | undefined {
    for (const heightM of step.lengthSq() > 0 ? FEELER_HEIGHTS_M : []) {
      const hit = this.cast(heightM, step.clone().normalize(), step.length() + RADIUS_M);
      if (hit?.face) {
        return hit.face.normal.clone().setY(0);
      }
    }
    return undefined;
  }

  private fall(seconds: number): void {
    this.fallingSpeed += GRAVITY * seconds;
    const dropM = this.fallingSpeed * seconds;
    const builtM = this.cast(STEP_M, DOWN, STEP_M + dropM)?.point.y ?? -Infinity;
    const floorM = Math.max(groundUnder(this.world, this.feet), builtM);
    this.feet.y = Math.max(this.feet.y - dropM, floorM);
    if (this.feet.y === floorM) {
      this.fallingSpeed = 0;
    }
  }

  private cast(heightM: number, direction: THREE.Vector3, reachM: number): THREE.Intersection | undefined {
    this.rays.set(this.feet.clone().addScaledVector(DOWN, -heightM), direction);
    this.rays.far = reachM;
    return this.rays.intersectObjects(this.colliders ?? [], false)[0];
  }
}
