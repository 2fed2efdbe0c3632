// The browser's own store of work, for hosts that give no way to the notebook.

const PREFIX = "combatkit ";
const MOST_FORMS = 40;

function nameOf(key) {
  return `${PREFIX}${location.pathname} ${key}`;
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** A tab's own work comes first, so that two tabs of one page do not swap theirs on a reload. */
export function readRecords(key) {
  try {
    return parsed(sessionStorage.getItem(nameOf(key)) ?? localStorage.getItem(nameOf(key)))?.records ?? [];
  } catch {
    return [];
  }
}

function dropOldest(store) {
  const names = Object.keys(store).filter((name) => name.startsWith(PREFIX));
  if (names.length <= MOST_FORMS) return;
  const age = (name) => parsed(store.getItem(name))?.at ?? 0;
  store.removeItem(names.reduce((oldest, name) => (age(name) < age(oldest) ? name : oldest)));
}

/** Returns whether the browser took them. It may be full, or set to keep nothing. */
export function writeRecords(key, records) {
  try {
    for (const store of [sessionStorage, localStorage]) {
      store.setItem(nameOf(key), JSON.stringify({ records, at: Date.now() }));
      dropOldest(store);
    }
    return true;
  } catch {
    return false;
  }
}
