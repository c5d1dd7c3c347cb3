// The sun, the sky and the haze. It is always day: a designer's night is shown as dusk.

import * as THREE from "three";

const ZENITH = new THREE.Color("#5b8fd0");
const HAZE = new THREE.Color("#cfdde8");
const GROUND_GLOW = new THREE.Color("#b3ab8c");
const SUNLIGHT = new THREE.Color("#fff0d8");
const SUN_INTENSITY = 3.1;
const SKY_INTENSITY = 1.35;
const EARLIEST_HOUR = 7;
const LATEST_HOUR = 18.5;
const SUNRISE_HOUR = 6;
const DAYLIGHT_HOURS = 14;
const SHADOW_SIDE_PX = 4096;
/** Shadows reach this far from the camera, and this many times its height farther. */
const MIN_SHADOW_REACH_M = 110;
const SHADOW_REACH_PER_HEIGHT = 2.2;
const SKY_ROWS = 64;

export class Daylight {
  private readonly sun = new THREE.DirectionalLight(SUNLIGHT, SUN_INTENSITY);
  private readonly toSun = new THREE.Vector3(0, 1, 0);
  private readonly haze = new THREE.Fog(HAZE);

  constructor(scene: THREE.Scene) {
    scene.background = gradient(HAZE, ZENITH);
    // The light from above is paler than the sky looks, as it is under some cloud.
    scene.environment = gradient(GROUND_GLOW, ZENITH.clone().lerp(HAZE, 0.55));
    scene.environmentIntensity = SKY_INTENSITY;
    scene.fog = this.haze;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_SIDE_PX);
    scene.add(this.sun, this.sun.target);
  }

  set hour(hour: number) {
    const dayHour = THREE.MathUtils.clamp(hour, EARLIEST_HOUR, LATEST_HOUR);
    const angle = ((dayHour - SUNRISE_HOUR) / DAYLIGHT_HOURS) * Math.PI;
    // The editor's sun, which passes from the east through the south.
    this.toSun.set(Math.cos(angle), 0.04 + 0.6 * Math.sin(angle), 0.1 + 0.42 * Math.sin(angle)).normalize();
  }

  /** Fits the shadows and the haze to a camera that is `clearanceM` over the ground. */
  follow(camera: THREE.Camera, clearanceM: number, worldWidthM: number): void {
    // In steps, so that the shadows' edges do not crawl.
    const reachM = 2 ** (Math.ceil(2 * Math.log2(MIN_SHADOW_REACH_M + SHADOW_REACH_PER_HEIGHT * clearanceM)) / 2);
    const texelM = (2 * reachM) / SHADOW_SIDE_PX;
    const ahead = camera.getWorldDirection(new THREE.Vector3()).setY(0).multiplyScalar(0.7 * reachM);
    const centre = camera.position.clone().add(ahead);
    centre.y -= clearanceM;
    centre.divideScalar(reachM / 8).round().multiplyScalar(reachM / 8);

    const { shadow } = this.sun;
    Object.assign(shadow.camera, { left: -reachM, right: reachM, top: reachM, bottom: -reachM, far: 6 * reachM });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 2 * texelM;
    shadow.bias = -1 / SHADOW_SIDE_PX;
    this.sun.target.position.copy(centre);
    this.sun.position.copy(centre).addScaledVector(this.toSun, 3 * reachM);
    this.haze.near = clearanceM;
    this.haze.far = 2 * worldWidthM + 5 * clearanceM;
  }
}

/** Draws a sphere that fades from the haze at the horizon to one colour below, and another above. */
function gradient(below: THREE.Color, above: THREE.Color): THREE.Texture {
  const canvas = new OffscreenCanvas(2 * SKY_ROWS, SKY_ROWS);
  const context = canvas.getContext("2d")!;
  const fill = context.createLinearGradient(0, 0, 0, SKY_ROWS);
  fill.addColorStop(0.25, above.getStyle());
  fill.addColorStop(0.49, HAZE.getStyle());
  fill.addColorStop(0.55, below.getStyle());
  context.fillStyle = fill;
  context.fillRect(0, 0, canvas.width, canvas.height);

  const texture = new THREE.CanvasTexture(canvas);
  texture.mapping = THREE.EquirectangularReflectionMapping;
  texture.colorSpace = THREE.SRGBColorSpace;
  return texture;
}
