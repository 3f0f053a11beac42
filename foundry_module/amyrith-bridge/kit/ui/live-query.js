// A query whose answer is kept current.

/** @import { Answer, Args, Failure, Host } from "./types.js" */

const SETTLE_MS = 120;

/**
 * It has one question under way at a time, so a burst of events costs the service two answers at most.
 * A result's `resume` holds arguments for all later questions, and with `unfinished` it asks again at once.
 * @param {Host} host
 * @param {string} name
 * @param {() => {args: Args, stamp: unknown} | null} current It asks again when these change; null asks nothing.
 * @param {(outcome: {args: Args, answer?: Answer, failure?: Failure}) => void} show
 */
export function liveQuery(host, name, current, show) {
  let asked = "";
  let isBusy = false;
  let isStopped = false;
  /** @type {Args} */
  let resume = {};

  async function ask() {
    const question = isStopped ? null : current();
    const isNew = JSON.stringify(question) !== asked;
    asked = JSON.stringify(question);
    if (!question || !isNew) return void (isBusy = false);
    const { args } = question;
    /** @type {{answer?: Answer, failure?: Failure}} */
    const outcome = await host.send(name, { ...args, ...resume }).then(
      (answer) => ({ answer }),
      (failure) => ({ failure }),
    );
    const result = outcome.answer?.result;
    resume = { ...resume, ...result?.resume };
    if (result?.unfinished) asked = "";
    setTimeout(ask, result?.unfinished ? 0 : SETTLE_MS);
    if (!isStopped) show({ args, ...outcome });
  }

  const update = () => {
    if (isBusy) return;
    isBusy = true;
    setTimeout(ask, asked ? SETTLE_MS : 0);
  };
  const retry = () => {
    asked = "";
    update();
  };
  return { update, retry, stop: () => void (isStopped = true) };
}
