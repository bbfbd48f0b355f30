// Takes files that are chosen or dropped, in any view, to the view that they belong in.
import type { Bytes } from "../engine/messages";
import { openSweepFile } from "../experiments/study";
import { importFiles } from "../imports/importFiles";
import { openChallenge } from "../programs/challenges";
import { openProgramFile } from "../programs/writing";
import { openLesson } from "./lessons";
import { enqueue } from "./queue";
import { query } from "./session";
import { catalog } from "./store";

export async function readFile(file: File): Promise<Bytes> {
  if (file.size > catalog.fileBytes) {
    const limit = `${catalog.fileBytes >> 20} MiB`;
    throw new Error(`${file.name} is over the page's limit of ${limit}; the gridhop command reads larger files.`);
  }
  return new Uint8Array(await file.arrayBuffer());
}

export function openFiles(files: File[]): Promise<boolean> {
  return enqueue(async () => {
    const others: File[] = [];
    for (const file of files) {
      const data = await readFile(file);
      const { body: kind } = await query("kindOfFile", {}, { data });
      if (kind === "sweep") await openSweepFile(file.name, data);
      else if (kind === "lesson") await openLesson("", data);
      else if (kind === "challenge") await openChallenge("", data);
      else if (/\.(star|py)$/i.test(file.name)) await openProgramFile(file);
      else others.push(file);
    }
    if (others.length > 0) await importFiles(others);
  });
}

export function listenToDrops(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    openFiles(files);
  });
}
