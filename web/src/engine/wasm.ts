import { decompress } from "fzstd";
import "wasm_exec";
import type { Bytes } from "./messages";

/** Downloads and starts one of our Go programs. The promise inside settles only if the program dies. */
export async function startWasm(
  name: keyof typeof WASM_BYTES,
  onProgress: (share: number) => void,
): Promise<{ stopped: Promise<void> }> {
  // Its address changes with its contents, so any copy will do, whatever the host says about caching.
  const address = new URL(`${name}-zstd.wasm`, import.meta.url);
  let response = await fetch(address, { cache: "force-cache" });
  if (!response.ok) response = await fetch(address, { cache: "reload" }); // the browser keeps failures too
  if (!response.ok || !response.body) throw new Error(`the ${name} could not be downloaded (${response.status})`);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      bytes += chunk.length;
      onProgress(bytes / WASM_BYTES[name]);
      out.enqueue(chunk);
    },
  });
  const packed = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(decompress(new Uint8Array(packed)) as Bytes, go.importObject);
  return { stopped: go.run(instance) };
}
