// Takes files that are chosen or dropped, in any view, to the view that they belong in.
import type { Bytes } from "../engine/messages";
import { openSweepFile } from "../experiments/study";
import { importFiles } from "../imports/importFiles";
import { openChallenge } from "../programs/challenges";
import { editRunning, openProgramFile } from "../programs/writing";
import { readFile } from "../state/files";
import { openLesson } from "../state/lessons";
import { enqueue } from "../state/queue";
import { open } from "../state/scenario";
import { query } from "../state/session";
import { compared } from "../state/store";

/** It needs none of the readers of other tools' files, and so works offline after a first visit. */
async function openScenarioFile(file: string, data: Bytes): Promise<void> {
  await open({ file, view: { compare: compared.peek() } }, data);
  editRunning();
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
      else if (kind === "scenario" && files.length === 1) await openScenarioFile(file.name, data);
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
