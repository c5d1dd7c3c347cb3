// Compiles the runtime to WebAssembly, and puts it beside the package's code.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

// Without rustup, the target may be installed already; if not, cargo says so.
spawnSync("rustup", ["--quiet", "target", "add", TARGET], { stdio: "inherit" });
const build = ["build", "--release", "--locked", "-p", "worldloom-c", "--target", TARGET];
execFileSync("cargo", build, { stdio: "inherit" });

const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version", "1"], { encoding: "utf8" });
const { target_directory } = JSON.parse(metadata) as { target_directory: string };
const module = join(target_directory, TARGET, "release", "worldloom_c.wasm");
copyFileSync(module, new URL("../src/worldloom.wasm", import.meta.url));
