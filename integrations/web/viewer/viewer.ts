// Draws a world, and only when something has changed.

import * as THREE from "three";
import type { Point } from "../src/index.js";
import type { StreamedWorld } from "../src/three/index.js";
import { Controls } from "./controls.js";
import { Daylight } from "./daylight.js";
import { Walker, clearanceM, fly } from "./movement.js";

const FIELD_OF_VIEW_DEG = 45;
const MAX_PIXEL_RATIO = 1.5;
/** After a longer pause, the camera moves as if only this had passed. */
const MAX_FRAME_SECONDS = 0.5;
const MIN_NEAR_PLANE_M = 0.12;

export interface Costs {
  /** Those of the shadows too. */
  drawCalls: number;
  triangles: number;
  isStreaming: boolean;
}

export class Viewer {
  readonly camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW_DEG);
  world?: StreamedWorld;
  onFrame: (costs: Costs) => void = () => undefined;
  onError: (error: Error) => void = () => undefined;

  private readonly renderer: THREE.WebGLRenderer;
  private readonly scene = new THREE.Scene();
  private readonly daylight = new Daylight(this.scene);
  private readonly controls: Controls;
  private readonly drawnFrom = new THREE.Matrix4();
  private walker?: Walker;
  private streaming?: Promise<void>;
  private isStale = true;
  private lastMs = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.renderer.info.autoReset = false;
    this.controls = new Controls(canvas, this.camera);
    addEventListener("resize", () => this.resize());
    this.resize();
    this.renderer.setAnimationLoop((nowMs) => this.frame(nowMs));
  }

  show(world: StreamedWorld): void {
    this.world?.dispose();
    this.world = world;
    this.walker = undefined;
    this.scene.add(world);
    this.daylight.hour = world.info.hour;
  }

  look(eye: Point, target: Point): void {
    this.camera.position.set(...eye);
    this.camera.lookAt(...target);
    this.isWalking = this.walker !== undefined;
  }

  set isWalking(walks: boolean) {
    this.walker = walks && this.world ? new Walker(this.world, this.camera, this.reporterFor(this.world)) : undefined;
  }

  set tintsLevels(tints: boolean) {
    if (this.world) {
      this.world.tintsLevels = tints;
      this.isStale = true;
    }
  }

  /** A world that has been replaced has nothing to report. */
  private reporterFor(world: StreamedWorld): (error: Error) => void {
    return (error) => (world === this.world ? this.onError(error) : undefined);
  }

  private resize(): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    this.renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
    this.isStale = true;
  }

  private frame(nowMs: number): void {
    const { camera, world } = this;
    const seconds = Math.min((nowMs - this.lastMs) / 1000, MAX_FRAME_SECONDS);
    this.lastMs = nowMs;
    if (!world) {
      return;
    }
    if (this.walker) {
      this.walker.walk(this.controls, seconds);
    } else {
      fly(world, camera, this.controls, seconds);
    }

    const streaming = world.follow(camera, this.renderer.domElement.height);
    if (streaming !== this.streaming) {
      this.streaming = streaming;
      this.isStale = true;
      streaming?.catch(this.reporterFor(world));
    }
    camera.updateMatrixWorld();
    if (this.isStale || !this.drawnFrom.equals(camera.matrixWorld)) {
      this.draw(world);
    }
  }

  private draw(world: StreamedWorld): void {
    const { camera, renderer } = this;
    const heightM = Math.max(clearanceM(world, camera), 0);
    const widthM = Math.max(...world.info.sizeM);
    this.daylight.follow(camera, heightM, widthM);
    camera.near = Math.max(this.walker ? 0 : heightM / 10, MIN_NEAR_PLANE_M);
    camera.far = 3 * widthM + 6 * heightM;
    camera.updateProjectionMatrix();

    renderer.info.reset();
    renderer.render(this.scene, camera);
    this.drawnFrom.copy(camera.matrixWorld);
    this.isStale = false;
    const { calls, triangles } = renderer.info.render;
    this.onFrame({ drawCalls: calls, triangles, isStreaming: this.streaming !== undefined });
  }
}
