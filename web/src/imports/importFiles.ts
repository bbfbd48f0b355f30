// Brings files into the playground together, after asking about any table whose columns are not clear.
import { signal } from "@preact/signals";
import { Refusal } from "../engine/client";
import type { Bytes } from "../engine/messages";
import type { Doubt, Upload } from "../engine/protocol";
import { readFile } from "../state/files";
import { dismiss, notify, type Offer } from "../state/notices";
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

/** For each table that was read since the page loaded, by its role, the offer to read it again with other columns. */
export const rereadings = signal<Record<string, Offer>>({});

function offerOf(question: Asking): Offer {
  const take = (): void => {
    asking.value = { ...question };
  };
  return { label: `Choose the columns of ${question.about.file.name}`, take };
}

async function proceed(chosen: Chosen[]): Promise<void> {
  const tables: Asking[] = [];
  for (const about of chosen) {
    const doubt = await doubtOf(about);
    if (doubt?.cause) {
      asking.value = { chosen, about, doubt };
      return;
    }
    if (doubt) tables.push({ chosen: [about], about, doubt });
  }
  try {
    if (chosen.length > 0) await bringIn(chosen, tables);
    asking.value = null;
  } catch (error) {
    if (asking.peek() || !(error instanceof Refusal)) throw error;
    notify(error.message, true, tables.map(offerOf));
  }
}

async function bringIn(chosen: Chosen[], tables: Asking[]): Promise<void> {
  const data: Bytes = new Uint8Array(await new Blob(chosen.map(({ file }) => file)).arrayBuffer());
  const { body } = await alter("importFiles", { files: chosen.map(uploadOf) }, data);
  startAfresh(true);
  // The accounts of earlier readings are no longer true.
  const labels = tables.map((table) => offerOf(table).label);
  dismiss(({ offers }) => offers.some(({ label }) => labels.includes(label)));
  for (const [i, message] of body.messages.entries()) {
    const table = tables.find(({ about }) => about === chosen[i]);
    if (message) notify(message, false, table && [offerOf(table)]);
    if (message && table) rereadings.value = { ...rereadings.peek(), [table.doubt.role]: offerOf(table) };
  }
  const refused = tables.filter(({ about }) => !body.messages[chosen.indexOf(about)]);
  if (body.refusal) notify(body.refusal, true, refused.map(offerOf));
}

/** A wrong answer leaves the question open, with the reason. */
export function answerWith(question: Asking, answer: ColumnAnswer): Promise<boolean> {
  const answered = { file: question.about.file, answer };
  const command = async (): Promise<void> => {
    if (asking.peek() !== question) return; // a second press
    const doubt = await doubtOf(answered);
    if (doubt?.cause) throw new Refusal(`${doubt.cause}.`, "");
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
