const fs = require("fs");
const { Worker } = require("worker_threads");

const depth = (left) => (left ? depth(left - 1) + 1 : 0);

fs.writeFileSync("temp.txt", fs.readFileSync("/dev/stdin"));
const workerData = Number(fs.readFileSync("temp.txt", "utf8"));
const echo = "const w = require('worker_threads'); w.parentPort.postMessage(w.workerData)";
new Worker(echo, { eval: true, workerData }).on("message", (n) => {
  console.error("debugging");
  console.log(depth(n));
  require("child_process").spawnSync("pause", { shell: true });
});
