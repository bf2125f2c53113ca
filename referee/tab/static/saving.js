// Keeps Python's home folder in IndexedDB. Nothing is shown before it is saved, so a closed tab loses no call.

/** @param {any} FS @param {string} folder @param {() => unknown} onTrouble */
export async function keepFolder(FS, folder, onTrouble) {
  const { IDBFS } = FS.filesystems;
  /** @param {boolean} inward @returns {Promise<unknown>} its error */
  const sync = (inward) => new Promise((resolve) => FS.syncfs(inward, resolve)).catch((error) => error);
  let changed = false;
  IDBFS.queuePersist = () => {
    changed = true;
  };
  FS.mkdir(folder);
  FS.mount(IDBFS, { autoPersist: true }, folder);
  // Saving deletes what the folder lacks, so it must not follow a failed reading.
  const unreadable = Boolean(await sync(true));
  changed = false;
  let [queue, warned] = [Promise.resolve(), false];

  /** Acts once all that has been written is saved, in the order of asking. @param {() => unknown} act */
  return function whenSaved(act) {
    queue = queue.then(async () => {
      const due = changed;
      changed = false;
      if (due && (unreadable || (await sync(false))) && !warned) {
        warned = true;
        onTrouble();
      }
      act();
    });
  };
}
