// A function that is sent to the viewer's page, and so may use nothing outside itself.

export interface Drawn {
  drawCalls: number;
  triangles: number;
  /** RGBA. */
  pixels: number[];
}

/** Draws all of a GLB that lies round the origin, with nothing culled. */
export async function drawGltf({ url }: { url: string }): Promise<Drawn> {
  const SIDE_PX = 160;
  const THREE = await import("three");
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  const { MeshoptDecoder } = await import("three/addons/libs/meshopt_decoder.module.js");

  const { scene } = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync(url);
  scene.traverse((node) => (node.frustumCulled = false));
  scene.add(new THREE.HemisphereLight("white", "grey", 3));
  const camera = new THREE.PerspectiveCamera(45, 1, 10, 5000);
  camera.position.set(0, 120, 160);
  camera.lookAt(0, 0, 0);

  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIDE_PX, SIDE_PX);
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * SIDE_PX * SIDE_PX);
  gl.readPixels(0, 0, SIDE_PX, SIDE_PX, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const { calls, triangles } = renderer.info.render;
  renderer.forceContextLoss();
  return { drawCalls: calls, triangles, pixels: [...pixels] };
}
