// What scripts/site.go puts into the bundles.
declare const CATALOG: import("./engine/protocol").Catalog;
declare const WASM_BYTES: { worker: number; full: number; viewer: number };
declare const SITE_FILES: string[];
declare const SITE_VERSION: string;

declare module "*.css";

// Go's own wasm_exec.js, which defines the class below.
declare module "wasm_exec";
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** Names the commit that the page was built from, with the format and the revision of the models. */
declare const BUILD: string;
