// Documents and lessons.

import { putAgain } from "./answers.js";
import { $, call, fill, json, onClick, onSubmit, pause, say, showProgress } from "./server.js";

const line = $("#library-status");
let uploading = Promise.resolve();

export async function showLibrary() {
  await Promise.all([fill($("#documents"), "GET", "view/documents"), fill($("#lessons"), "GET", "view/lessons")]);
}

/** Run `work`, and show what goes wrong where the reader is sure to see it. */
async function attempt(work) {
  try {
    say(line);
    await work();
  } catch (error) {
    say(line, error.message, "fault");
    line.scrollIntoView({ block: "nearest" });
  }
}

/** The button that asked for the change is about to go, so the keyboard's focus moves to `next`. */
function change(next, ...request) {
  return attempt(async () => {
    await call(...request);
    putAgain();
    await showLibrary();
    next.focus({ preventScroll: true });
    next.form?.reset();
  });
}

function addFiles(files) {
  for (const row of document.querySelectorAll("#uploads .ended")) row.remove();
  for (const file of files) {
    const row = $("#upload").content.firstElementChild.cloneNode(true);
    $("span", row).textContent = $("progress", row).ariaLabel = file.name;
    say($("small", row), "Waiting…");
    $("#uploads").append(row);
    uploading = uploading.then(() => upload(file, row));
  }
  uploading = uploading.then(putAgain);
}

async function upload(file, row) {
  const [bar, note] = [$("progress", row), $("small", row)];
  const follow = async () => {
    for (await pause(); bar.isConnected; await pause()) {
      const progress = (await json("GET", "api/documents/progress").catch(() => ({})))[file.name];
      if (progress && bar.isConnected) showProgress(bar, note, progress);
    }
  };
  follow();
  try {
    const { warnings } = await json("POST", "api/documents", { query: { name: file.name }, body: file });
    await showLibrary();
    if (warnings.length) say(note, warnings.join("\n"), "changed");
    else row.remove();
  } catch (error) {
    say(note, error.message, "fault");
  }
  bar.remove();
  row.className = "ended";
}

$("#first-documents").addEventListener("click", () => $("#files").click());
$("#files").addEventListener("change", ({ target }) => {
  addFiles([...target.files]);
  target.value = "";
});

// A file may be dropped anywhere. While the audit's form is up, it is a quiz unless it lands on the documents.
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", !isQuiz(event));
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  if (isQuiz(event)) $("#audit").quiz.files = event.dataTransfer.files;
  else addFiles([...event.dataTransfer.files]);
});
const isQuiz = (event) => !$("#audit").hidden && !event.target.closest("aside");

onClick("remove", (source) => {
  if (confirm(`Remove ${source} from the library? No file is deleted.`)) {
    change($("#documents-title"), "DELETE", "api/documents", { query: { source } });
  }
});
onSubmit($("#teach"), ({ fact }) => change($("#teach").fact, "POST", "api/teach", { body: { fact } }));
onClick("forget", (id) => change($("#lessons-title"), "DELETE", `api/lessons/${id}`));
onClick("wrong", (wrong, button) => change(button.closest("[data-mode]"), "POST", "api/teach", { body: { wrong } }));

onClick("source", (source, { dataset: { start = 0, end = 0 } }) =>
  attempt(async () => {
    const dialog = $("#source");
    await fill(dialog, "GET", "view/source", { query: { source, start, end } });
    dialog.showModal();
    $("mark", dialog)?.scrollIntoView({ block: "center" });
  }),
);
document.addEventListener("click", ({ target }) => {
  // A click on a quote does what its button does, unless it ended the selecting of some words.
  const button = target.closest(".node blockquote")?.parentElement.querySelector(".place");
  if (getSelection().isCollapsed) button?.click();
});
onClick("close", () => $("#source").close());
