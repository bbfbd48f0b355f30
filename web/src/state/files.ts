import type { Bytes } from "../engine/messages";
import { catalog } from "./store";

export async function readFile(file: File): Promise<Bytes> {
  if (file.size > catalog.fileBytes) {
    const limit = `${catalog.fileBytes >> 20} MiB`;
    throw new Error(`${file.name} is over the page's limit of ${limit}; the gridhop command reads larger files.`);
  }
  return new Uint8Array(await file.arrayBuffer());
}
