// Runs in_pyodide.py under Node. The arguments are the folders of Pyodide, of the job and of the bytecode.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, job, store] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const python = await loadPyodide({ env: { CARDWRIGHT_HOME: "/cardwright", PYTHONDONTWRITEBYTECODE: "1" } });
python.mountNodeFS("/job", job);
python.mountNodeFS("/store", store);
python.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
process.exit(0); // whatever a plugin has left waiting
