// Starting Python, in the page or in the bots' worker.

export const TOP = new URL("..", import.meta.url);
const PACKAGES = "/lib/python3.14/site-packages";

/** @returns {Promise<Site>} */
export async function readSite() {
  return (await fetched(new URL("site.json", import.meta.url))).json();
}

/** @param {string | URL} address */
export async function fetched(address) {
  const response = await fetch(new URL(address, TOP));
  if (!response.ok) throw new Error(`${address} is missing from the site (${response.status}).`);
  return response;
}

/**
 * Large files come compressed, since a plain server would send them as they are.
 * @param {Packed} file
 * @param {(bytes: number) => void} [arrived]
 */
export async function unpacked([address], arrived) {
  const counter = new TransformStream({
    transform(chunk, stream) {
      arrived?.(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const body = (await fetched(address)).body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": "application/wasm" } }); // or it wouldn't be compiled as it comes
}

/**
 * @param {Packed} file
 * @param {(bytes: number) => void} [arrived]
 */
async function imported(file, arrived) {
  const script = new Blob([await (await unpacked(file, arrived)).arrayBuffer()], { type: "text/javascript" });
  return import(URL.createObjectURL(script));
}

/**
 * @param {Site} site
 * @param {(bytes: number) => void} [arrived]
 */
export async function startPython(site, arrived) {
  const indexURL = TOP.href;
  const [wasm, stdlib, code] = [site.wasm, site.stdlib, site.code].map((file) => unpacked(file, arrived));
  const packed = code.then((response) => response.arrayBuffer());
  const [loader, module] = await Promise.all([site.loader, site.glue].map((file) => imported(file, arrived)));
  // Pyodide takes these two files from nowhere but `fetch`, and only logs a failure.
  const ready = new Map([["pyodide.asm.wasm", await wasm], ["python_stdlib.zip", await stdlib]]);
  const usual = globalThis.fetch;
  globalThis.fetch = async (address, options) => ready.get(`${address}`.slice(indexURL.length)) ?? usual(address, options);
  const loading = loader.loadPyodide({
    indexURL,
    createPyodideModule: module.default,
    lockFileContents: site.lock,
    packageBaseUrl: indexURL,
    stdin: () => null,
    env: { CARDWRIGHT_HOME: "/cardwright", PYTHONDONTWRITEBYTECODE: "1" },
  });
  const [python, files] = await Promise.all([loading, packed]);
  globalThis.fetch = usual;
  writeFiles(python.FS, files);
  return python;
}

/**
 * The part of the standard library that nothing is known to need.
 * @param {Site} site
 * @param {any} python
 */
export async function addRest(site, python) {
  python.FS.writeFile("/lib/rest.zip", new Uint8Array(await (await unpacked(site.rest)).arrayBuffer()));
  python.pyimport("cardwright.web.stdlib").add("/lib/rest.zip");
}

/**
 * The pack is a line of JSON that gives each file's path and length, and then the files.
 * @param {any} system
 * @param {ArrayBuffer} pack
 */
function writeFiles(system, pack) {
  const bytes = new Uint8Array(pack);
  let at = bytes.indexOf(10) + 1;
  let folder = "";
  for (const [name, length] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${PACKAGES}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== folder) system.mkdirTree((folder = parent));
    system.writeFile(path, bytes.subarray(at, (at += length)), { canOwn: true });
  }
}
