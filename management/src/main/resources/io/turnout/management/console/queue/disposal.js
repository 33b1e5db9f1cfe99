// The buttons that replay, move and delete messages: one of them, or all that a selector matches.

import { post } from "../app/api.js";
import { fill, h } from "../app/dom.js";
import { count, plural } from "../app/format.js";
import { field } from "../parts/blocks.js";
import { confirm } from "../parts/confirm.js";
import { banner, toast } from "../parts/notice.js";

/** Messages that could not go are reported in the element `outcome`. */
export function disposal({ route, name, outcome, done }) {
  async function run(action, deed, body) {
    const answer = await post(`${route}/${action}`, body);
    const summary = `${deed} ${plural(answer.count, "message")}`;
    const left = Object.entries(answer.left).map(([reason, number]) => h("p", `${count(number)} stayed: ${reason}`));
    if (left.length > 0) {
      fill(outcome, banner("warn", summary, left));
    } else if (answer.count === 0) {
      fill(outcome, banner("warn", summary, h("p", "Something else took them first.")));
    } else {
      fill(outcome);
      toast(summary);
    }
    await done();
  }

  function buttons(chosen, { suffix, subject, dead }) {
    const replay = () =>
      confirm({
        title: `Replay${suffix}?`,
        text: [subject, " will go back to the queue where it died, with its count of deliveries at zero."],
        verb: "Replay",
        act: () => run("replay", "Replayed", chosen),
      });
    const move = () => {
      const to = h("input", { required: true, spellcheck: "false" });
      confirm({
        title: `Move${suffix}?`,
        text: [subject, " will go to the end of another queue, which must exist."],
        field: field("To the queue", to),
        verb: "Move",
        act: () => run("move", "Moved", { ...chosen, to: to.value }),
      });
    };
    const discard = () =>
      confirm({
        title: `Delete${suffix}?`,
        text: [subject, " will be deleted. This cannot be undone."],
        verb: "Delete",
        destroys: true,
        act: () => run("discard", "Deleted", chosen),
      });
    return [
      dead && h(chosen.ids ? "button.primary" : "button", { onclick: replay }, `Replay${suffix}`),
      h("button", { onclick: move }, `Move${suffix}`),
      h("button.risky", { onclick: discard }, `Delete${suffix}`),
    ];
  }

  return {
    one: (message) => buttons({ ids: [message.id] }, { suffix: "", subject: "This message", dead: message.death }),
    all: (selector, dead) =>
      buttons(selector ? { selector } : {}, {
        suffix: selector ? " matching" : " all",
        subject: ["Every ready message in ", h("b", name), selector && [" that matches ", h("code", selector)]],
        dead,
      }),
  };
}
