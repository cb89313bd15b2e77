// What Python is given to read: `paths`, as for the command, and the `files` that they lead to.

const MAX_MEGABYTES = 200;

export function contentsOfText(text) {
  return { paths: ["text"], files: [{ path: "text", blob: new Blob([text]) }] };
}

// The contents of files and folders, or else an `error`.
export async function contentsOf(sources) {
  const names = sources.map(({ name }) => name);
  const paths = names.map((name, at) => (names.indexOf(name) < at ? `${name} (${at + 1})` : name));
  try {
    const files = (await Promise.all(paths.map((path, at) => listed(path, sources[at])))).flat();
    if (files.reduce((sum, { blob }) => sum + (blob?.size ?? 0), 0) > MAX_MEGABYTES * 1e6) {
      throw new Error(`the playground takes at most ${MAX_MEGABYTES} MB; use the command`);
    }
    // A file may change on disk, so this is a copy. It stays bytes, for Python to decode.
    for (const file of files) file.blob &&= new Blob([await file.blob.arrayBuffer()]);
    return { paths, files };
  } catch (error) {
    return { error: `${names.join(", ")}: ${error.message}` };
  }
}

// A file, or a folder and then its JSON files. A folder has no blob.
async function listed(path, source) {
  if (!source.isDirectory) return [{ path, blob: source }];
  const files = [{ path }];
  for await (const entry of entriesOf(source)) {
    if (!entry.isFile || !/\.json$/i.test(entry.name)) continue;
    files.push({ path: `${path}/${entry.name}`, blob: await new Promise(entry.file.bind(entry)) });
  }
  return files;
}

async function* entriesOf(folder) {
  const reader = folder.createReader();
  let batch;
  do {
    batch = await new Promise(reader.readEntries.bind(reader));
    yield* batch;
  } while (batch.length > 0);
}
