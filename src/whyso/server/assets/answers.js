// Ask and check. The last request of each is put again whenever the library changes.

import { $, fill, onClick, onSubmit, save, say } from "./server.js";

const last = {};

async function put(mode, body, again = false) {
  const output = $(`#${mode}-output`);
  const [line, shown] = [$(".status", output), $(".shown", output)];
  const [before, claimsBefore] = [again && verdictIn(shown), claimsIn(shown)];
  last[mode]?.controller.abort();
  const controller = new AbortController();
  last[mode] = { body, controller };
  say(line, "Reading the documents…", "busy");
  shown.ariaBusy = true;
  try {
    await fill(shown, "POST", `view/${mode}`, { body, signal: controller.signal });
    const now = verdictIn(shown);
    const turned = claimsIn(shown).filter((verdict, at) => verdict !== claimsBefore[at]).length;
    if (!before) say(line, now, "unseen");
    else if (before !== now) say(line, `The library changed, and so did the verdict. It was: ${before}.`, "changed");
    else if (turned) say(line, `The library changed, and so did the verdict on ${turned} of the claims.`, "changed");
    else say(line, "The library changed, and the verdict stands.");
  } catch (error) {
    if (controller.signal.aborted) return;
    shown.replaceChildren();
    say(line, error.message, "fault");
  }
  shown.ariaBusy = false;
}

function verdictIn(shown) {
  const parts = shown.querySelectorAll(".result > .verdict > :is(.badge, .answer)");
  return [...parts].map((part) => part.lastChild.textContent.trim()).join(", ");
}

const claimsIn = (shown) => [...shown.querySelectorAll("[data-claim]")].map((mark) => mark.className);

export function putAgain() {
  for (const [mode, { body }] of Object.entries(last)) put(mode, body, true);
}

onSubmit($("#ask"), ({ question, options }) => {
  put("ask", { question, options: options.split("\n").map((line) => line.trim()).filter(Boolean) });
});
onSubmit($("#check"), ({ claim }) => put("check", { claim }));

onClick("claim", (at, mark) => {
  const claims = mark.closest(".result").querySelectorAll("details.claim");
  claims.forEach((claim, place) => (claim.open = place === Number(at)));
  $("summary", claims[at]).focus();
});
onClick("save", (result) => save(new Blob([result, "\n"], { type: "application/json" }), "result.json"));
