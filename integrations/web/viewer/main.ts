// The viewer's page: its buttons, and the opening of files.

import type { Point } from "../src/index.js";
import { LEVEL_TINTS, StreamedWorld } from "../src/three/index.js";
import { EYE_HEIGHT_M } from "./movement.js";
import { Viewer } from "./viewer.js";

/** A walker starts this far south of a town's centre, where a well may stand. */
const FROM_CENTRE_M = 7;

declare global {
  /** For the browser's console, and for tests. */
  var viewer: Viewer;
}

function element<T extends HTMLElement>(selector: string): T {
  return document.querySelector<T>(selector)!;
}

const message = element("#message");
const file = element<HTMLInputElement>("#file");
const places = element<HTMLSelectElement>("#places");
const walk = element<HTMLInputElement>("#walk");
const tint = element<HTMLInputElement>("#tint");
const legend = element("#legend");

function showError(error: Error): void {
  message.textContent = error.message;
}

async function open(name: string, bytes: Promise<ArrayBuffer>): Promise<void> {
  message.textContent = `Opening ${name}…`;
  try {
    const world = await StreamedWorld.open(await bytes);
    viewer.show(world);
    const towns = world.layout.towns.toSorted((a, b) => b.buildings.length - a.buildings.length);
    places.replaceChildren(new Option("The whole world", ""), ...towns.map((town) => new Option(town.name, town.id)));
    walk.checked = false;
    viewer.tintsLevels = tint.checked;
    places.disabled = walk.disabled = tint.disabled = false;
    goToChosenPlace();
    message.textContent = "";
    document.title = `${name} · Worldloom viewer`;
  } catch (error) {
    // The runtime is given only bytes, so it calls every file world.loom.
    message.textContent = `${name} cannot be opened: ${(error as Error).message.replace(/^world\.loom:/, "it")}`;
  }
}

function goToChosenPlace(): void {
  const { info, layout } = viewer.world!;
  const town = layout.towns.find((town) => town.id === places.value);
  const [x, y, z]: Point = town?.centre ?? [info.sizeM[0] / 2, info.seaLevelM, info.sizeM[1] / 2];
  if (town && walk.checked) {
    viewer.look([x, y + EYE_HEIGHT_M, z + FROM_CENTRE_M], [x, y + EYE_HEIGHT_M, z]);
    return;
  }
  const radiusM = town?.radius_m ?? Math.max(...info.sizeM) / 2;
  viewer.isWalking = walk.checked = false;
  viewer.look([x - 0.5 * radiusM, y + 1.1 * radiusM, z + 1.9 * radiusM], [x, y, z + 0.15 * radiusM]);
}

function openFirst(files: FileList | null | undefined): void {
  if (files?.[0]) {
    void open(files[0].name, files[0].arrayBuffer());
  }
}

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`${response.status} ${response.statusText}`);
  }
  return response.arrayBuffer();
}

function connectControls(): void {
  element("#open").onclick = () => file.click();
  file.onchange = () => {
    openFirst(file.files);
    file.value = "";
  };
  ondragover = (event) => event.preventDefault();
  ondrop = (event) => {
    event.preventDefault();
    openFirst(event.dataTransfer?.files);
  };
  places.onchange = () => {
    goToChosenPlace();
    // Or the keys that move would choose another town.
    places.blur();
  };
  walk.onchange = () => (viewer.isWalking = walk.checked);
  tint.onchange = () => {
    viewer.tintsLevels = tint.checked;
    legend.hidden = !tint.checked;
  };
  for (const [level, colour] of LEVEL_TINTS.entries()) {
    const swatch = legend.appendChild(document.createElement("span"));
    swatch.textContent = String(level);
    swatch.style.background = colour;
  }
  onpointerdown = () => (message.textContent = viewer.world ? "" : message.textContent);
}

try {
  globalThis.viewer = new Viewer(element<HTMLCanvasElement>("canvas"));
  viewer.onError = showError;
  viewer.onFrame = ({ drawCalls, triangles, isStreaming }) => {
    const costs = `${drawCalls} draw calls · ${triangles.toLocaleString("en")} triangles`;
    element("#costs").textContent = isStreaming ? `${costs} · adding detail…` : costs;
  };
  connectControls();
  const url = new URLSearchParams(location.search).get("world");
  if (url) {
    void open(url.split("/").at(-1)!, download(url));
  }
} catch (error) {
  showError(new Error(`The viewer needs WebGL 2: ${(error as Error).message}`));
}
