// Runs the package under Pyodide. The first message names the files, and each later one is a job.

const FOLDER = "/input";
let answer;
let pyodide;

onmessage = async ({ data }) => {
  try {
    postMessage({ reply: data.archives ? await start(data) : await work(data) });
  } catch (error) {
    postMessage({ failure: error.message || String(error) });
  }
};

async function start({ page, archives }) {
  reportDownloads();
  const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", page));
  const download = async (name) => (await fetch(new URL(name, page))).arrayBuffer();
  const [python, ...buffers] = await Promise.all([loadPyodide(), ...archives.map(download)]);
  pyodide = python;
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const buffer of buffers) {
    pyodide.unpackArchive(buffer, "zip", { extractDir });
  }
  pyodide.FS.mkdir(FOLDER);
  answer = pyodide.pyimport("docs.sitekit.playground.jobs").answer;
}

// Pyodide fetches its own files, so the count has to be inside fetch.
function reportDownloads() {
  const plainFetch = fetch;
  let downloaded = 0;
  const transform = (chunk, stream) => {
    downloaded += chunk.length;
    postMessage({ downloaded });
    stream.enqueue(chunk);
  };
  self.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
      return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
    } catch (error) {
      postMessage({ failure: error.message }); // Pyodide would only log it, and wait for ever
      throw error;
    }
  };
}

// Python sees the reader's data as files in its folder, as the command would. They are copied there,
// because reading a Blob from inside Python crashes Safari's engine.
async function work({ request, files }) {
  const { FS } = pyodide;
  FS.mount(FS.filesystems.MEMFS, {}, FOLDER);
  FS.chdir(FOLDER);
  try {
    for (const { path, blob } of files) {
      if (blob) FS.writeFile(path, new Uint8Array(await blob.arrayBuffer()), { canOwn: true });
      else FS.mkdir(path);
    }
    return JSON.parse(answer(JSON.stringify(request)));
  } finally {
    FS.unmount(FOLDER);
  }
}
