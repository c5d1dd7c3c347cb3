// The ground's material: a map of its colours, sharpened by its tiling layers.

import * as THREE from "three";
import type { Image, MaterialInfo, Place } from "../types.js";
import { smooth } from "./materials.js";
import type { Land } from "./worker.js";

const CHANNELS = 4;
const LAYER_SIDE_PX = 256;
const FLAT = 128;

/** Each layer is laid twice, the second time this much larger, which hides its repeats. */
const BLEND_LAYERS = `
  const float ECHO_SCALE = 6.7;
  const float MIN_WEIGHT = 0.02;
  vec2 mapUv = vGround.xz / worldSize;
  vec2 metres = vec2(vGround.x, -vGround.z);
  vec2 stepX = dFdx(metres);
  vec2 stepY = dFdy(metres);
  vec3 detail = vec3(0.0);
  float total = 0.0;
  for (int layer = 0; layer < LAYER_COUNT; layer++) {
    float weight = textureLod(maps, vec3(mapUv, 1 + layer / 4), 0.0)[layer % 4];
    if (weight > MIN_WEIGHT) {
      float fine = 1.0 / spans[layer];
      float coarse = fine / ECHO_SCALE;
      vec3 near = textureGrad(layers, vec3(metres * fine, layer), stepX * fine, stepY * fine).rgb;
      vec3 far = textureGrad(layers, vec3(metres * coarse, layer), stepX * coarse, stepY * coarse).rgb;
      // Squaring sharpens the edge between two layers.
      detail += (near + 0.5 * (far - 0.5)) * weight * weight;
      total += weight * weight;
    }
  }
  detail = total > 0.0 ? detail / total : vec3(0.5);
  vec3 srgb = texture(maps, vec3(mapUv, 0.0)).rgb * 2.0 * detail.b;
  diffuseColor.rgb = sRGBTransferEOTF(vec4(srgb, 1.0)).rgb;`;

const TILT_NORMAL = `
  vec2 tilt = 2.0 * detail.rg - 1.0;
  normal = normalize(normal + mat3(viewMatrix) * vec3(tilt.x, 0.0, -tilt.y));`;

/** Makes a shader's fragments know their world position, as `vGround`. */
export function passWorldPosition(shader: THREE.WebGLProgramParametersWithUniforms): void {
  const body = shader.vertexShader.replace(
    "#include <begin_vertex>",
    "#include <begin_vertex>\n  vGround = (modelMatrix * vec4(position, 1.0)).xyz;",
  );
  shader.vertexShader = `varying vec3 vGround;\n${body}`;
  shader.fragmentShader = `varying vec3 vGround;\n${shader.fragmentShader}`;
}

export function groundMaterial({ info, maps, materials }: Land): THREE.Material {
  const pixels = packLayers(materials);
  const layers = smooth(new THREE.DataArrayTexture(pixels, LAYER_SIDE_PX, LAYER_SIDE_PX, materials.length));
  layers.wrapS = layers.wrapT = THREE.RepeatWrapping;
  const uniforms = {
    maps: { value: smooth(new THREE.DataArrayTexture(maps.pixels, maps.width, maps.height, maps.layers)) },
    layers: { value: layers },
    spans: { value: materials.map((material) => material.spanM) },
    worldSize: { value: new THREE.Vector2(...info.sizeM) },
  };

  const material = new THREE.MeshStandardMaterial({ roughness: 1 });
  material.customProgramCacheKey = () => `ground of ${materials.length} layers`;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    passWorldPosition(shader);
    const body = shader.fragmentShader
      .replace("#include <map_fragment>", BLEND_LAYERS)
      .replace("#include <normal_fragment_maps>", TILT_NORMAL);
    shader.fragmentShader = `#define LAYER_COUNT ${materials.length}
      uniform sampler2DArray maps;
      uniform sampler2DArray layers;
      uniform float spans[LAYER_COUNT];
      uniform vec2 worldSize;\n${body}`;
  };
  material.addEventListener("dispose", () => {
    uniforms.maps.value.dispose();
    layers.dispose();
  });
  return material;
}

/** Reads the ground's colour from its map. */
export function groundColour({ info, maps }: Land, [x, z]: Place, colour: THREE.Color): THREE.Color {
  const [red, green, blue] = pixelAt(maps, x / info.sizeM[0], z / info.sizeM[1]);
  return colour.setRGB(red / 255, green / 255, blue / 255, THREE.SRGBColorSpace);
}

/** Red and green are the normal's X and Y. Blue is the brightness, over twice its mean. */
function packLayers(materials: MaterialInfo[]): Uint8Array {
  const pixelCount = LAYER_SIDE_PX * LAYER_SIDE_PX;
  const packed = new Uint8ClampedArray(materials.length * pixelCount * CHANNELS).fill(FLAT);
  for (const [layer, { textures }] of materials.entries()) {
    const read = (image: Image | undefined, pixel: number): ArrayLike<number> => {
      const across = ((pixel % LAYER_SIDE_PX) + 0.5) / LAYER_SIDE_PX;
      const up = (Math.floor(pixel / LAYER_SIDE_PX) + 0.5) / LAYER_SIDE_PX;
      return image ? pixelAt(image, across, 1 - up) : [FLAT, FLAT];
    };
    const greens = Array.from({ length: pixelCount }, (_, pixel) => read(textures.colour, pixel)[1]);
    const mean = greens.reduce((sum, green) => sum + green, 1) / pixelCount;
    for (let pixel = 0; pixel < pixelCount; pixel++) {
      const normal = read(textures.normal, pixel);
      packed.set([normal[0], normal[1], (FLAT * greens[pixel]) / mean], (layer * pixelCount + pixel) * CHANNELS);
    }
  }
  return new Uint8Array(packed.buffer);
}

/** `across` and `down` run from 0 to 1. */
function pixelAt(image: Image, across: number, down: number): Uint8Array {
  const x = THREE.MathUtils.clamp(Math.floor(across * image.width), 0, image.width - 1);
  const y = THREE.MathUtils.clamp(Math.floor(down * image.height), 0, image.height - 1);
  const start = (y * image.width + x) * CHANNELS;
  return image.pixels.subarray(start, start + CHANNELS);
}
