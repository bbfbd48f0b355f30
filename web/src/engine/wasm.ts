import "wasm_exec";

/** Downloads and starts one of our Go programs. The promise inside settles only if the program dies. */
export async function startWasm(
  name: keyof typeof WASM_BYTES,
  onProgress: (share: number) => void,
): Promise<{ stopped: Promise<void> }> {
  const response = await fetch(new URL(`${name}-gzip.wasm`, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the ${name} could not be downloaded (${response.status})`);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, out) {
      bytes += chunk.length;
      onProgress(bytes / WASM_BYTES[name]);
      out.enqueue(chunk);
    },
  });
  // Naming the type here lets the site run on hosts that do not know it.
  const counted = new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")), {
    headers: { "content-type": "application/wasm" },
  });
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(counted, go.importObject);
  return { stopped: go.run(instance) };
}
