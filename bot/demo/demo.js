// Two things that Discord does and simcord's page does not: it runs a command that is typed or
// pasted whole, and it brings a new reply into view.

const key = location.hash.slice(1);
const composer = document.getElementById("channel-composer");
const timeline = document.getElementById("channel-timeline");
const messages = document.getElementById("channel-message-list");
const complaint = Object.assign(document.createElement("p"), { id: "demo-complaint", role: "alert" });
composer.prepend(complaint);

let running = false;

// Null once a command has been picked from the list: simcord then has its own fields.
const box = () => document.getElementById("channel-composer-input");
const isCommand = (text) => /^\s*`?\//.test(text ?? "");
const hasOptions = (text) => /\s[a-z_]+:/i.test(text);

async function runTyped(event, { orPick }) {
  const input = box();
  if (!isCommand(input?.value)) return;
  // Enter on part of a name, or on a command that needs options, picks it from the list.
  const canPick = orPick && !hasOptions(input.value) && window.simcordPreview.commandPicker.activeEntryKey;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (running) return;
  running = true;
  try {
    const answer = await fetch("/demo/typed", {
      method: "POST",
      headers: { "X-Key": key },
      body: JSON.stringify({ viewer: window.simcordPreview.viewerId, text: input.value }),
    });
    if (answer.ok) {
      input.value = "";
      input.dispatchEvent(new Event("input"));
      document.getElementById("refresh").click();
    } else if (canPick) {
      input.dispatchEvent(new KeyboardEvent("keydown", { key: "Tab" }));
    } else {
      input.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
      complaint.textContent = await answer.text();
    }
  } catch {
    complaint.textContent = "The demo has stopped. Start it again in the terminal.";
  } finally {
    running = false;
  }
}

document.addEventListener("submit", (event) => {
  if (event.target === composer) runTyped(event, { orPick: false });
}, true);
document.addEventListener("keydown", (event) => {
  const isEnter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
  if (isEnter && event.target === box()) runTyped(event, { orPick: true });
}, true);
composer.addEventListener("input", () => { complaint.textContent = ""; });

// Pictures and fonts arrive late, so the newest message is followed until the reader scrolls.
let newest = null;
let following = true;

function follow() {
  const last = [...messages.querySelectorAll("[data-message-id]")].at(-1);
  if (last?.dataset.messageId !== newest) following = true;
  newest = last?.dataset.messageId;
  if (!following || !last) return;
  const isTall = last.offsetHeight > timeline.clientHeight;
  const top = last.getBoundingClientRect().top - timeline.getBoundingClientRect().top;
  timeline.scrollTop = isTall ? timeline.scrollTop + top : timeline.scrollHeight;
  timeline.dispatchEvent(new Event("scroll")); // simcord keeps the place that it last heard of
}

const afterSimcord = () => requestAnimationFrame(() => requestAnimationFrame(follow));
new MutationObserver(afterSimcord).observe(messages, { childList: true });
const sizes = new ResizeObserver(afterSimcord);
sizes.observe(messages);
sizes.observe(timeline);
for (const gesture of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  timeline.addEventListener(gesture, () => { following = false; }, { passive: true });
}
