// localStorage, for browsers that may refuse it: the page then remembers only until it is closed.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`pi-table.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value @returns {boolean} Whether it was kept. */
export function remember(key, value) {
  try {
    localStorage.setItem(`pi-table.${key}`, value);
    return true;
  } catch {
    return false;
  }
}
