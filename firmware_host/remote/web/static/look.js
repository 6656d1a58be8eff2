// A museum's own title, logo, invitation and colours, in the bar along the top.

import { config } from "./connection.js";
import { byId, fill, html } from "./dom.js";
import { languageCode } from "./words.js";

const root = document.documentElement;

// A browser never fetches a picture's address twice, and the table may have restarted with a new logo.
/** @type {{ look?: object, address: string }} */
let shown = { address: "" };

/** The paragraphs of the museum's story in the page's language, if it has one. */
export const story = () => config.look?.stories[languageCode()] ?? [];
export const storyText = () => story().map((text) => html("p", { dir: "auto" }, text));

/** Applies the museum's look. Call it whenever the config or the language changes. */
export function showLook() {
  const { title = "", invitations = {}, logo = false, colours = {} } = config.look ?? {};
  root.style.cssText = "";
  for (const [name, colour] of Object.entries(colours)) root.style.setProperty(`--${name}`, colour);
  const invitation = invitations[languageCode()];
  const inBar = Boolean(title || logo || Object.values(invitations).some(Boolean));
  document.body.classList.toggle("own-look", inBar);
  if (shown.look !== config.look) shown = { look: config.look, address: `page/logo.png?${Date.now()}` };
  const picture = logo && html("img", { src: shown.address, alt: "" });
  const words = [title && html("b", { dir: "auto" }, title), invitation && html("span", { dir: "auto" }, invitation)];
  fill(byId("story-text"), storyText());
  fill(byId("look"), picture, html("p", {}, words));
}
