// Keeps a view fresh, one request at a time, and asks for nothing while the tab is hidden.

const PERIOD_MS = 2000;
// Two slow answers in a row are followed by a rest this many times as long as the quicker,
// so a busy broker is asked less often.
const REST_FACTOR = 25;
const LONGEST_REST_MS = 20_000;

/**
 * Calls `load` and gives its result to `show` until the signal aborts, and tells `notice` how that went.
 * Returns a function that loads again at once; an answer that is overtaken so is dropped.
 */
export function poll({ signal, notice, load, show }) {
  let timer;
  let latest = 0;
  let tookBefore = 0;

  async function look() {
    clearTimeout(timer);
    if (signal.aborted || document.hidden) {
      return;
    }
    const turn = ++latest;
    const isCurrent = () => turn === latest && !signal.aborted;
    const began = performance.now();
    try {
      const result = await load();
      if (isCurrent()) {
        show(result);
        notice.clear();
      }
    } catch (error) {
      if (isCurrent()) {
        notice.show(error);
      }
    }
    if (isCurrent()) {
      const took = performance.now() - began;
      const rest = Math.min(Math.min(took, tookBefore) * REST_FACTOR, LONGEST_REST_MS);
      tookBefore = took;
      timer = setTimeout(look, Math.max(PERIOD_MS, rest));
    }
  }

  document.addEventListener("visibilitychange", look, { signal });
  look();
  return look;
}
