// The page's own messages. They are always set as text, never as HTML.

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** Shows a message until the user dismisses it. */
export function notify(text: string): void {
  element("notice-text").textContent = text;
  element("notice").hidden = text === "";
}

/** Shows a lasting problem, until it is called with "". */
export function warn(text: string): void {
  element("warning").textContent = text;
  element("warning").hidden = text === "";
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const made = document.createElement("button");
  made.textContent = label;
  made.onclick = onClick;
  return made;
}
