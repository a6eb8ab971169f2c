import { acceptFiles } from "./attachments.js";
import { completeLinks, refuseTakenTitle } from "./completion.js";
import { keepDraft } from "./drafts.js";
import { offerPreview } from "./preview.js";
import { offerTools } from "./tools.js";

for (const editor of document.querySelectorAll(".waypost .editor")) {
  const area = editor.querySelector("textarea");
  offerTools(editor, area);
  acceptFiles(editor, area);
  if (editor.dataset.writer) {
    keepDraft(editor, area);
    offerPreview(editor, area);
    completeLinks(editor, area);
    if (area.form.matches(".page-form:has([name=title])")) refuseTakenTitle(editor, area.form.elements.title);
  }
}
