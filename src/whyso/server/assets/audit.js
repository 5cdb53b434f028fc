// Upload a quiz, follow its audit, and show the report.

import { $, call, json, onClick, onSubmit, pause, save, say, showProgress } from "./server.js";

const [line, running, done] = [$("#audit-output .status"), $("#audit-running"), $("#audit-done")];
const fault = (error) => say(line, error.message, "fault");
let current;

async function audit(quiz, keys_from) {
  say(line, "Reading the quiz…");
  const query = { name: quiz.name, ...(keys_from && { keys_from }) };
  let status = await json("POST", "api/audits", { query, body: quiz });
  current = { path: `api/audits/${status.id}`, name: quiz.name.replace(/\.[^.]*$/, ""), stopped: false };
  running.hidden = false;
  while (status.state === "running") {
    showProgress($("progress", running), line, status.progress);
    await pause();
    if (current.stopped) return call("DELETE", current.path).then(() => say(line, "The audit was stopped."));
    status = await json("GET", current.path);
  }
  if (status.error) throw new Error(status.error);
  const frame = $("iframe", done);
  URL.revokeObjectURL(frame.src);
  frame.src = URL.createObjectURL(await report("html"));
  done.hidden = false;
  say(line, "The audit is done.", "unseen");
}

const report = async (format) => (await call("GET", `${current.path}/report`, { query: { format } })).blob();

onSubmit($("#audit"), async ({ quiz, keys_from }) => {
  const start = $("#audit .primary");
  if (start.ariaDisabled === "true") return;
  start.ariaDisabled = done.hidden = true;
  await audit(quiz, keys_from).catch(fault);
  start.ariaDisabled = false;
  running.hidden = true;
});
$("button", running).addEventListener("click", () => (current.stopped = true));
onClick("report", (format) => report(format).then((blob) => save(blob, `${current.name}-audit.${format}`), fault));
