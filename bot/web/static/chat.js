// The server renders and escapes every message. This keeps the page in step with it.

const LONGEST_RETRY_MS = 8000;
const LONGEST_CAPTION = 500;
const MAX_FILE_BYTES = 50 * 2 ** 20;

const $ = (id) => document.getElementById(id);
const [scroller, log, text] = [$("scroller"), $("log"), $("text")];
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const tell = (words) => ($("status").textContent = words);

// Tries until the server gives a verdict. What is sent has a key, so it counts only once.
async function request(url, options) {
  for (let wait = 250, failed = false; ; wait = Math.min(wait * 2, LONGEST_RETRY_MS)) {
    try {
      const response = await fetch(url, options);
      const body = await response.text();
      if (response.status < 500 && response.status !== 429) {
        if (failed) tell("");
        return { ok: response.ok, status: response.status, body };
      }
      tell(response.status === 429 ? body : "Rebut is busy. Trying again…");
    } catch {
      tell("No connection. Trying again…");
    }
    failed = true;
    await pause(wait * (1 + Math.random()));
  }
}

// Receiving

const shown = new Map();
let readFrom = null; // the words to keep in view while pictures load, until the reader scrolls

function scrollToNews() {
  if (!readFrom?.isConnected) return;
  const below = readFrom.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  scroller.scrollTop += below - 8;
}

function show(view) {
  $("classroom").textContent = view.classroom;
  $("name").textContent = view.name;
  $("unnamed").hidden = !view.needs_name;
  $("attach").hidden = $("dashboard").hidden = !view.is_staff;
  for (const [id, message] of shown) {
    if (!view.ids.includes(id)) {
      message.remove();
      shown.delete(id);
    }
  }
  let previous = null;
  const added = [];
  for (const id of view.ids) {
    if (!shown.has(id) && id in view.html) {
      const parsed = document.createElement("template");
      parsed.innerHTML = view.html[id];
      const message = parsed.content.firstElementChild;
      previous ? previous.after(message) : log.prepend(message);
      shown.set(id, message);
      added.push(message);
    }
    previous = shown.get(id) ?? previous;
  }
  if (added.length) {
    const lastSent = added.findLastIndex((message) => message.matches(".mine"));
    if (lastSent >= 0) $("unsent").querySelector(".mine")?.remove();
    readFrom = (added[lastSent + 1] ?? added[lastSent]).querySelector(".words");
    scrollToNews();
  }
}

async function follow() {
  for (let version = "", after = 0; ; ) {
    // A browser has few connections to a host, and hidden tabs must not hold them all.
    if (document.hidden && version) {
      await new Promise((wake) => addEventListener("visibilitychange", wake, { once: true }));
    }
    const answer = await request(`/chat/messages?after=${after}&version=${version}`);
    if (!answer.ok) {
      if (version) location.assign("/account");
      return tell(answer.status === 401 ? "The chat needs cookies." : answer.body);
    }
    const view = JSON.parse(answer.body);
    show(view);
    setTimeout(() => log.setAttribute("aria-live", "polite")); // history is not read aloud
    const complete = shown.size === view.ids.length;
    [version, after] = complete ? [view.version, view.ids.at(-1) ?? 0] : ["", 0];
  }
}

// Sending, one at a time so that the order holds

const arrived = "signedIn" in $("chat").dataset || request("/chat/visit", { method: "POST" });
let queue = Promise.resolve(arrived);
queue.then(follow);

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function send(words, url, body) {
  const draft = Object.assign(document.createElement("div"), { className: "message mine" });
  draft.innerHTML = '<div class="bubble"><div class="words"><p dir="auto"></p></div></div>';
  draft.querySelector("p").textContent = words;
  $("unsent").append(draft);
  scroller.scrollTop = scroller.scrollHeight;
  tell("");
  queue = queue.then(async () => {
    const answer = await request(url, { method: "POST", body });
    if (answer.ok) {
      setTimeout(() => draft.remove(), 2000); // unless its echo has replaced it by then
    } else {
      draft.remove();
      tell(answer.body);
    }
    return answer.ok;
  });
  return queue;
}

const say = (words) => send(words, "/chat/messages", JSON.stringify({ key: newKey(), text: words }));

function write(words) {
  text.value = words;
  fitText();
}

function fitText() {
  text.style.height = "auto";
  text.style.height = `${text.scrollHeight + 2}px`;
}

$("composer").addEventListener("submit", async (event) => {
  event.preventDefault();
  const words = text.value.trim();
  if (!words) return;
  write("");
  if (!(await say(words)) && !text.value) write(words);
});

text.addEventListener("input", fitText);
text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    $("composer").requestSubmit();
  }
});

log.addEventListener("click", ({ target, detail: clicks }) => {
  if (!target.dataset.position || clicks > 1) return;
  const message = Number(target.closest(".message").dataset.id);
  const press = { key: newKey(), message, position: Number(target.dataset.position) };
  send(target.textContent, "/chat/presses", JSON.stringify(press));
});

$("help").addEventListener("click", () => say("/help"));
$("give-name").addEventListener("click", () => {
  write("/name ");
  text.focus();
});

$("attach").addEventListener("click", () => $("file").click());
$("file").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  if (file.size > MAX_FILE_BYTES) {
    tell("A file can have up to 50 MB.");
  } else {
    const caption = text.value.length <= LONGEST_CAPTION ? text.value.trim() : "";
    if (caption) write("");
    const query = new URLSearchParams({ key: newKey(), name: file.name, caption });
    send(file.name, `/chat/files?${query}`, file);
  }
  target.value = "";
});

log.addEventListener("load", scrollToNews, { capture: true });
for (const gesture of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  scroller.addEventListener(gesture, () => (readFrom = null), { passive: true });
}
addEventListener("beforeunload", (event) => {
  if ($("unsent").firstChild && $("status").textContent) event.preventDefault();
});
if (matchMedia("(pointer: fine)").matches) text.focus();
