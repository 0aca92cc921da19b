// What the browser keeps between visits. localStorage writes at once, so a closed tab loses nothing.

const PREFIX = "snailbox/";

export function read(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Null removes the key. Returns false if the storage is full or switched off. */
export function write(key: string, value: string | null): boolean {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

/** What follows `folder` in each key that starts with it. */
export function keysIn(folder: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + folder));
    return keys.map((key) => key.slice((PREFIX + folder).length));
  } catch {
    return [];
  }
}

export function onChangeInAnotherTab(listener: (key: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}
