// A three.js group that shows a world, and follows a camera. The meshes are made in a worker.

import * as THREE from "three";
import type { Layout, MeshData, Place, View, WorldInfo } from "../types.js";
import { geometryOf } from "./geometry.js";
import { groundColour, groundMaterial } from "./ground.js";
import { Materials } from "./materials.js";
import { Remote } from "./remote.js";
import { waterMeshes } from "./water.js";
import type { Land, Update } from "./worker.js";

/** Nothing is asked of the worker until the eye has moved this far. */
const EYE_TOLERANCE_M = 6;
const NUMBERS_PER_COPY = 5;
const UP = new THREE.Vector3(0, 1, 0);

export type Limits = Omit<View, "eye" | "fieldOfView" | "heightPx">;

export class StreamedWorld extends THREE.Group {
  readonly info: WorldInfo;
  readonly layout: Layout;
  limits: Limits = {};

  private readonly materials = new Materials();
  private readonly cells = new Map<string, THREE.Mesh>();
  private readonly cover = new THREE.Group();
  private readonly ground: THREE.Mesh<THREE.BufferGeometry, THREE.Material>;
  private readonly waters: THREE.Mesh[];
  /** The view that the meshes are finished for. */
  private finished?: View;
  private pending?: Promise<void>;

  private constructor(
    private readonly remote: Remote,
    private readonly land: Land,
  ) {
    super();
    this.info = land.info;
    this.layout = land.layout;
    this.ground = new THREE.Mesh(new THREE.BufferGeometry(), groundMaterial(land));
    this.ground.receiveShadow = this.ground.castShadow = true;
    this.waters = waterMeshes(land);
    this.add(this.ground, this.cover, ...this.waters);
  }

  /** Opens the bytes of a .loom file. Rejects with a WorldloomError if they are cut short or damaged. */
  static async open(bytes: ArrayBuffer): Promise<StreamedWorld> {
    const remote = new Remote();
    try {
      return new StreamedWorld(remote, await remote.ask<Land>({ kind: "open", bytes: new Uint8Array(bytes) }));
    } catch (error) {
      remote.close();
      throw error;
    }
  }

  /** Whether each instance shows the colour of its level of detail. */
  set tintsLevels(tints: boolean) {
    this.materials.tintsLevels = tints;
  }

  /**
   * Call it every frame, with the height of the picture. It returns at once. If the worker has work for this view, the
   * promise says when the meshes have changed.
   */
  follow(camera: THREE.PerspectiveCamera, heightPx: number): Promise<void> | undefined {
    const eye = this.worldToLocal(camera.getWorldPosition(new THREE.Vector3())).toArray();
    const view: View = { ...this.limits, eye, fieldOfView: THREE.MathUtils.degToRad(camera.fov), heightPx };
    if (!this.pending && !(this.finished && isClose(this.finished, view))) {
      this.pending = this.remote.ask<Update>({ kind: "update", view }).then((update) => {
        this.apply(update);
        this.finished = update.isFinished ? view : undefined;
        this.pending = undefined;
      });
    }
    return this.pending;
  }

  /** The ground's height, between the four samples round a place. */
  groundHeightM([x, z]: Place): number {
    const [width, depth] = this.info.heightSamples;
    const across = THREE.MathUtils.clamp(x / this.info.sizeM[0], 0, 1) * (width - 1);
    const down = THREE.MathUtils.clamp(z / this.info.sizeM[1], 0, 1) * (depth - 1);
    const column = Math.min(Math.floor(across), width - 2);
    const row = Math.min(Math.floor(down), depth - 2);
    const { heights } = this.land;
    const along = (first: number): number => THREE.MathUtils.lerp(heights[first], heights[first + 1], across - column);
    return THREE.MathUtils.lerp(along(row * width + column), along((row + 1) * width + column), down - row);
  }

  /** Makes the colliders of the instances that stand in a rectangle, as meshes to cast rays at. */
  async collidersIn(min: Place, max: Place): Promise<THREE.Mesh[]> {
    const meshes = await this.remote.ask<MeshData[]>({ kind: "colliders", min, max });
    const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
    return meshes.map((data) => {
      const mesh = new THREE.Mesh(geometryOf(data), material);
      mesh.position.set(...data.origin);
      mesh.updateMatrixWorld();
      return mesh;
    });
  }

  /** Stops the worker, and frees what is on the GPU. */
  dispose(): void {
    this.pending?.catch(() => undefined);
    this.remote.close();
    this.replaceCover([]);
    for (const mesh of [this.ground, ...this.waters, ...this.cells.values()]) {
      mesh.geometry.dispose();
    }
    for (const mesh of [this.ground, ...this.waters]) {
      (mesh.material as THREE.Material).dispose();
    }
    this.materials.dispose();
    this.removeFromParent();
  }

  private apply(update: Update): void {
    for (const [index, info] of update.materials) {
      this.materials.add(index, info);
    }
    for (const key of update.removed) {
      this.cells.get(key)?.removeFromParent().geometry.dispose();
      this.cells.delete(key);
    }
    for (const { key, mesh: data } of update.added.filter((cell) => cell.mesh.parts.length > 0)) {
      const mesh = new THREE.Mesh(geometryOf(data), this.materialsOf(data));
      mesh.position.set(...data.origin);
      mesh.receiveShadow = mesh.castShadow = true;
      this.cells.set(key, mesh);
      this.add(mesh);
    }
    if (update.ground) {
      this.ground.geometry.dispose();
      this.ground.geometry = geometryOf(update.ground);
    }
    if (update.cover) {
      this.replaceCover(update.cover);
    }
  }

  private materialsOf(data: MeshData): THREE.Material[] {
    return data.parts.map((part) => this.materials.get(part.material));
  }

  private replaceCover(drifts: MeshData[]): void {
    for (const old of [...this.cover.children] as THREE.InstancedMesh[]) {
      old.removeFromParent().geometry.dispose();
      old.dispose();
    }
    const pose = new THREE.Object3D();
    const colour = new THREE.Color();
    for (const drift of drifts) {
      const count = drift.copies.length / NUMBERS_PER_COPY;
      const mesh = new THREE.InstancedMesh(geometryOf(drift), this.materialsOf(drift), count);
      for (let copy = 0; copy < count; copy++) {
        const [x, y, z, heading, scale] = drift.copies.subarray(copy * NUMBERS_PER_COPY);
        pose.position.set(x, y, z);
        pose.quaternion.setFromAxisAngle(UP, heading);
        pose.scale.setScalar(scale);
        pose.updateMatrix();
        mesh.setMatrixAt(copy, pose.matrix);
        mesh.setColorAt(copy, drift.takesGroundColour ? groundColour(this.land, [x, z], colour) : colour.setScalar(1));
      }
      mesh.receiveShadow = true;
      this.cover.add(mesh);
    }
  }
}

function isClose(a: View, b: View): boolean {
  const apartM = new THREE.Vector3(...a.eye).distanceTo(new THREE.Vector3(...b.eye));
  return apartM < EYE_TOLERANCE_M && JSON.stringify({ ...a, eye: 0 }) === JSON.stringify({ ...b, eye: 0 });
}
