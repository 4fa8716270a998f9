// The forms that check the table: the doctor's report and the self-test.

import { byId, h, render } from "../shared/dom.js";
import { say, sayCounted } from "../shared/say.js";
import { steadily } from "../shared/steady.js";
import { needSaved } from "./choices.js";
import { ask, attempt, formOf, onSubmit } from "./forms.js";

/** @type {Record<string, string>} */
const MARKS = { ok: "✓", warning: "!", fault: "✗" };

onSubmit("doctor", async () => {
  /** @type {{topic: string, severity: string, text: string}[]} */
  const findings = await ask("doctor");
  const rows = findings.map(({ topic, severity, text }) =>
    h("li", { class: severity }, h("strong", {}, `${MARKS[severity]} ${topic}`), text),
  );
  steadily("table", () => render(byId("findings"), rows));
  const amiss = findings.filter(({ severity }) => severity !== "ok").length;
  return amiss
    ? sayCounted("{n} thing needs a look.", "{n} things need a look.", amiss)
    : say("All is well.");
});

/** Starts a test, and gives what the board now shows. @param {string} path */
async function startTest(path) {
  needSaved();
  return (await ask(path, "POST")).told;
}

onSubmit("self-test", async () => {
  await startTest("self-test");
  location.assign("/"); // That page puts each question into words.
});
byId("lamp-test").onclick = () => attempt(formOf("self-test"), () => startTest("self-test?lamps"));
byId("stop-test").onclick = () =>
  attempt(formOf("self-test"), async () => {
    await ask("self-test", "DELETE");
  });
