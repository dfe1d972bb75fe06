// The built page in Chromium. Name parts to run only those: `npm run bench:page -- script-time`.
import { openLab } from "./page/lab.ts";
import { latency, paused, refreshRates } from "./page/response.ts";
import { saving } from "./page/saving.ts";
import { scriptTime } from "./page/script-time.ts";
import { firstLoad, memory } from "./page/weight.ts";
import { workbenchLoad } from "./page/workbench.ts";
import { bundlePeer } from "./peer.ts";

const PARTS = {
  "first-load": firstLoad,
  latency,
  paused,
  "refresh-rates": refreshRates,
  "script-time": scriptTime,
  memory,
  saving,
  workbench: workbenchLoad,
};

const named = process.argv.slice(2);
const peerScript = await bundlePeer("page.js", "page");
const lab = await openLab();
for (const [name, part] of Object.entries(PARTS)) {
  if (named.length === 0 || named.includes(name)) await part(lab, peerScript);
}
await lab.close();
