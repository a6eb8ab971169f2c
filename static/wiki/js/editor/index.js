// The text area always holds the text, and is what the form sends. The visual editor is a view of it.
import { acceptFiles } from "./attachments.js";
import { completeLinks, refuseTakenTitle } from "./completion.js";
import { keepDraft } from "./drafts.js";
import { offerModes } from "./modes.js";
import { showOthers } from "./presence.js";
import { offerPreview } from "./preview.js";
import { Suggestions } from "./suggestions.js";
import { offerTools } from "./tools.js";

for (const editor of document.querySelectorAll(".waypost .editor")) {
  const area = editor.querySelector("textarea");
  offerTools(editor, area);
  const uploads = acceptFiles(editor, area);
  if (editor.dataset.writer) {
    const suggestions = new Suggestions(editor.querySelector(".suggestions"));
    keepDraft(editor, area);
    offerModes({ editor, area, uploads, suggestions }, offerPreview(editor, area));
    completeLinks(editor, area, suggestions);
    if (editor.dataset.presence) showOthers(editor, area);
    if (area.form.matches(".page-form:has([name=title])")) refuseTakenTitle(editor, area.form.elements.title);
  }
}
