// Makes three.js's materials and textures from the runtime's.

import * as THREE from "three";
import type { Image, MaterialInfo, TextureSlot, Wrap } from "../types.js";

/** The colour of each level of detail, as in the editor. */
export const LEVEL_TINTS = ["#e6594d", "#edcc40", "#40c4ba", "#876be6"];
const TINT_STRENGTH = 0.8;
const ANISOTROPY = 8;
const WRAPS: Record<Wrap, THREE.Wrapping> = {
  repeat: THREE.RepeatWrapping,
  clamp: THREE.ClampToEdgeWrapping,
  mirror: THREE.MirroredRepeatWrapping,
};

const DECODE_COLOURS = `
  vColor = color;
  vColor.rgb = mix(color.rgb / 12.92, pow((color.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, color.rgb));
  #ifdef USE_INSTANCING_COLOR
    vColor.rgb *= instanceColor.rgb;
  #endif
  vColor.rgb = mix(vColor.rgb, levelTints[min(int(level), ${LEVEL_TINTS.length - 1})], tintStrength);`;

/** Gives a texture mipmaps, and marks it for upload. */
export function smooth<T extends THREE.Texture>(texture: T): T {
  texture.generateMipmaps = true;
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  texture.magFilter = THREE.LinearFilter;
  texture.anisotropy = ANISOTROPY;
  texture.needsUpdate = true;
  return texture;
}

export class Materials {
  private readonly made = new Map<number, THREE.Material>();
  private readonly textures = new Map<string, THREE.Texture>();
  private readonly uniforms = {
    tintStrength: { value: 0 },
    levelTints: { value: LEVEL_TINTS.map((tint) => new THREE.Color(tint)) },
  };

  set tintsLevels(tints: boolean) {
    this.uniforms.tintStrength.value = tints ? TINT_STRENGTH : 0;
  }

  get(index: number): THREE.Material {
    return this.made.get(index)!;
  }

  add(index: number, info: MaterialInfo): void {
    const common = {
      name: info.name,
      color: new THREE.Color().setRGB(...info.colour, THREE.SRGBColorSpace),
      map: this.texture(info, "colour"),
      vertexColors: true,
      opacity: info.opacity,
      transparent: info.alpha === "blend",
      alphaTest: info.cutoff,
      side: info.isTwoSided ? THREE.DoubleSide : THREE.FrontSide,
      shadowSide: info.isTwoSided ? THREE.DoubleSide : THREE.FrontSide,
    };
    const material = info.isUnlit
      ? new THREE.MeshBasicMaterial(common)
      : new THREE.MeshStandardMaterial({
          ...common,
          normalMap: this.texture(info, "normal"),
          roughness: info.roughness,
          roughnessMap: this.texture(info, "roughness"),
          metalness: info.metallic,
          metalnessMap: this.texture(info, "roughness"),
          emissive: new THREE.Color().setRGB(...info.emission, THREE.SRGBColorSpace),
          emissiveIntensity: info.emissionStrength,
          emissiveMap: this.texture(info, "emission"),
        });
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      const declarations = `attribute float level;
        uniform float tintStrength;
        uniform vec3 levelTints[${LEVEL_TINTS.length}];\n`;
      shader.vertexShader = declarations + shader.vertexShader.replace("#include <color_vertex>", DECODE_COLOURS);
    };
    this.made.set(index, material);
  }

  dispose(): void {
    for (const resource of [...this.made.values(), ...this.textures.values()]) {
      resource.dispose();
    }
  }

  private texture(info: MaterialInfo, slot: TextureSlot): THREE.Texture | null {
    const image = info.textures[slot];
    if (!image) {
      return null;
    }
    const key = JSON.stringify([image.name, slot, info.spanM, info.wrap, info.isPixelated]);
    const texture = this.textures.get(key) ?? textureOf(image, slot, info);
    this.textures.set(key, texture);
    return texture;
  }
}

function textureOf(image: Image, slot: TextureSlot, info: MaterialInfo): THREE.Texture {
  const texture = smooth(new THREE.DataTexture(image.pixels, image.width, image.height));
  texture.flipY = true;
  texture.colorSpace = slot === "colour" || slot === "emission" ? THREE.SRGBColorSpace : THREE.NoColorSpace;
  texture.wrapS = WRAPS[info.wrap[0]];
  texture.wrapT = WRAPS[info.wrap[1]];
  texture.repeat.setScalar(1 / info.spanM);
  if (info.isPixelated) {
    texture.magFilter = THREE.NearestFilter;
  }
  return texture;
}
