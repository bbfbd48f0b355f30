// Brings files into the playground together, after asking about any table whose columns are not clear.
import { signal } from "@preact/signals";
import { Refusal } from "../engine/client";
import type { Bytes } from "../engine/messages";
import type { Doubt, Upload } from "../engine/protocol";
import { readFile } from "../state/files";
import { notify } from "../state/notices";
import { enqueue } from "../state/queue";
import { alter, startAfresh } from "../state/scenario";
import { query } from "../state/session";

/** A file, and what its owner has said of it. */
interface Chosen {
  file: File;
  answer?: ColumnAnswer;
}

export type ColumnAnswer = Pick<Upload, "role" | "columns" | "noHeader">;

export interface Asking {
  chosen: Chosen[];
  /** The one of them that the doubt is about. */
  about: Chosen;
  doubt: Doubt;
}

/** The question on screen, if any. Nothing is imported until every question is settled. */
export const asking = signal<Asking | null>(null);

const uploadOf = ({ file, answer }: Chosen): Upload => ({ name: file.name, size: file.size, ...answer });

async function doubtOf(one: Chosen): Promise<Doubt | null> {
  return (await query("examineFile", uploadOf(one), { data: await readFile(one.file) })).body;
}

/** Opens scenarios, results, networks and traces in the playground. It is part of a command. */
export const importFiles = (files: File[]): Promise<void> => proceed(files.map((file) => ({ file })));

async function proceed(chosen: Chosen[]): Promise<void> {
  for (const about of chosen) {
    const doubt = await doubtOf(about);
    if (doubt) {
      asking.value = { chosen, about, doubt };
      return;
    }
  }
  if (chosen.length > 0) await bringIn(chosen);
  asking.value = null;
}

async function bringIn(chosen: Chosen[]): Promise<void> {
  const data: Bytes = new Uint8Array(await new Blob(chosen.map(({ file }) => file)).arrayBuffer());
  const { body } = await alter("importFiles", { files: chosen.map(uploadOf) }, data);
  startAfresh(true);
  for (const message of body.messages) notify(message);
  if (body.refusal) notify(body.refusal, true);
}

/** A wrong answer leaves the question open, with the reason. */
export function answerWith(question: Asking, answer: ColumnAnswer): Promise<boolean> {
  const answered = { file: question.about.file, answer };
  const command = async (): Promise<void> => {
    if (asking.peek() !== question) return; // a second press
    const doubt = await doubtOf(answered);
    if (doubt) throw new Refusal(`${doubt.cause}.`, "");
    await proceed(question.chosen.map((one) => (one === question.about ? answered : one)));
  };
  return enqueue(command, { at: "columns" });
}

export function leaveOut(question: Asking): Promise<boolean> {
  return enqueue(async () => {
    if (asking.peek() !== question) return;
    asking.value = null;
    await proceed(question.chosen.filter((one) => one !== question.about));
  });
}
