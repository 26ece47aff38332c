// The visitor's files. They lie where the engine looks for dropped ones, and in the browser's database for next time.

import { get, set } from "idb-keyval";

/** The site has this one, for the demos that wear it. */
const PANDA = "red_panda.glb";

const shelf = new Map<string, Uint8Array>();
Object.assign(globalThis, { trefoilFiles: shelf });

export async function keep(file: File): Promise<void> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  shelf.set(`dropped/${file.name}`, bytes);
  // A private window may have no database. The file then lasts as long as the page.
  await set(file.name, bytes).catch(() => {});
}

async function find(name: string): Promise<Uint8Array | undefined> {
  const kept = await get<Uint8Array>(name).catch(() => undefined);
  return kept ?? (name === PANDA ? new Uint8Array(await (await fetch(`assets/${PANDA}`)).arrayBuffer()) : undefined);
}

/** Fetches a file that was kept before, and says whether there was one. */
export async function recall(name: string): Promise<boolean> {
  const bytes = shelf.get(`dropped/${name}`) ?? (await find(name).catch(() => undefined));
  if (bytes) shelf.set(`dropped/${name}`, bytes);
  return bytes !== undefined;
}
