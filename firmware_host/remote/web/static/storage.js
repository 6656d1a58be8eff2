// Settings in localStorage. Where that is forbidden, the tab's history carries them through a reload.

/** What localStorage would not take. @type {Record<string, string>} */
const kept = { ...history.state?.kept };

/** @param {string} key */
export function recall(key) {
  try {
    return kept[key] ?? localStorage.getItem(`tableside.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`tableside.${key}`, value);
    delete kept[key];
  } catch {
    kept[key] = value;
  }
  replaceAddress();
}

/** Changes the address without a new entry in the history, and notes `kept` there. @param {string} [address] */
export function replaceAddress(address) {
  history.replaceState({ ...history.state, kept }, "", address);
}

// A link, Back and Forward all lead to an entry that lacks the newest values.
addEventListener("popstate", () => replaceAddress());
