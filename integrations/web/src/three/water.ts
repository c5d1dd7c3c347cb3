// The sea, the rivers and the lakes, which are clear where they are shallow.

import * as THREE from "three";
import { geometryOf } from "./geometry.js";
import { passWorldPosition } from "./ground.js";
import type { Land } from "./worker.js";

/** Round an island, the sea is this many times as wide as the world. */
const OCEAN_WIDTHS = 40;
const OCEAN_SEGMENTS = 40;

const COLOUR_BY_DEPTH = `
  const float CLEAR_DEPTH = 1.6;
  const float SHALLOW_DEPTH = 9.0;
  const float DEEPEST = 1000.0;
  vec2 fraction = vGround.xz / worldSize;
  vec2 samples = vec2(textureSize(heights, 0));
  float bed = texture(heights, (fraction * (samples - 1.0) + 0.5) / samples).r;
  // The bed ends at the world's edge, so the sea deepens before it.
  vec2 toEdge = min(fraction, 1.0 - fraction);
  float beyond = isIsland * smoothstep(0.04, 0.0, min(toEdge.x, toEdge.y));
  float depth = max(vGround.y - bed, 0.0) + DEEPEST * pow(beyond, 3.0);
  diffuseColor.rgb = mix(deep, shallow, exp(-depth / SHALLOW_DEPTH));
  diffuseColor.a = 1.0 - 0.7 * exp(-depth / CLEAR_DEPTH);`;

export function waterMeshes({ info, heights, water }: Land): THREE.Mesh[] {
  const halves = Uint16Array.from(heights, (height) => THREE.DataUtils.toHalfFloat(height));
  const texture = new THREE.DataTexture(halves, ...info.heightSamples, THREE.RedFormat, THREE.HalfFloatType);
  texture.magFilter = texture.minFilter = THREE.LinearFilter;
  texture.needsUpdate = true;

  const material = new THREE.MeshStandardMaterial({ transparent: true, roughness: 0.25 });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, {
      heights: { value: texture },
      worldSize: { value: new THREE.Vector2(...info.sizeM) },
      isIsland: { value: Number(info.isIsland) },
      shallow: { value: new THREE.Color("#3f9f9c") },
      deep: { value: new THREE.Color("#17476b") },
    });
    passWorldPosition(shader);
    shader.fragmentShader = `uniform sampler2D heights;
      uniform vec2 worldSize;
      uniform float isIsland;
      uniform vec3 shallow;
      uniform vec3 deep;\n${shader.fragmentShader.replace("#include <map_fragment>", COLOUR_BY_DEPTH)}`;
  };
  material.addEventListener("dispose", () => texture.dispose());

  const [width, depth] = info.sizeM;
  const scale = info.isIsland ? OCEAN_WIDTHS : 1;
  const plane = new THREE.PlaneGeometry(width * scale, depth * scale, OCEAN_SEGMENTS, OCEAN_SEGMENTS);
  plane.rotateX(-Math.PI / 2).translate(width / 2, info.seaLevelM, depth / 2);
  const geometries = [geometryOf(water), ...(info.heightRangeM[0] < info.seaLevelM ? [plane] : [])];
  return geometries.map((geometry) => {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.receiveShadow = true;
    // Before the glass, which is nearer.
    mesh.renderOrder = -1;
    return mesh;
  });
}
