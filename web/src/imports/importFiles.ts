import { readFile } from "../state/files";
import { open } from "../state/scenario";
import { compared } from "../state/store";

/** Opens scenarios, results, networks and traces in the playground. It is part of a command. */
export async function importFiles(files: File[]): Promise<void> {
  for (const file of files) await open({ file: file.name, view: { compare: compared.peek() } }, await readFile(file));
}
