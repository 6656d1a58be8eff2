// Settings in localStorage. Where that is forbidden, they last as long as the page.

/** @type {Map<string, string>} */
const kept = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return kept.get(key) ?? localStorage.getItem(`tableside.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  kept.set(key, value);
  try {
    localStorage.setItem(`tableside.${key}`, value);
  } catch {
    // localStorage is forbidden or full, but `kept` still has the value.
  }
}
