import { spawn } from "node:child_process";
import { once } from "node:events";

/** Serves the page from the self-contained command, on a free loopback port, for all the tests. */
export default async function serve() {
  const server = spawn(process.env.GRIDHOP, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(server.stdout, "data");
  process.env.SITE = String(line).match(/http\S+/)[0];
  process.on("exit", () => server.kill()); // also after a crash
  return () => server.kill();
}
