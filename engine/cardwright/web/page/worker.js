// The worker in which bots think. An empty reply means that it has failed.

import { addRest, readSite, startPython } from "./python.js";

const ready = readSite().then(async (site) => {
  const python = await startPython(site);
  addRest(site, python).catch(console.warn);
  const bots = python.pyimport("cardwright.web.bots");
  bots.registry();
  return bots;
});

onmessage = async ({ data: [number, request] }) => {
  try {
    const bots = await ready;
    postMessage([number, null]); // it has begun
    postMessage([number, bots.serve(request)]);
  } catch (error) {
    console.error(error);
    postMessage([number, ""]);
  }
};
