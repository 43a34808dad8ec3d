// Sends a request until it is answered. A POST is named, so the server acts on it only once.

const PATIENCE = 15_000; // milliseconds, and longer at each try
const RETRY_PAUSES = [200, 500, 1000];
const LOST = "cardodds isn't answering. Your taps are kept, and will be sent as soon as it does.";

export function report(message) {
  Object.assign(document.getElementById("trouble"), { hidden: !message, textContent: message });
}

export async function send(address, body) {
  const headers = { "X-Live": "1" };
  if (body) headers["Idempotency-Key"] = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const options = { method: body ? "POST" : "GET", body: body && (await withFiles(body)), headers };
  for (let tries = 0; ; tries++) {
    try {
      const signal = AbortSignal.timeout(PATIENCE * (tries + 1));
      const text = await (await fetch(address, { ...options, signal })).text();
      report("");
      return text;
    } catch {
      if (tries) report(LOST);
      const pause = RETRY_PAUSES[tries] ?? RETRY_PAUSES.at(-1);
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
}

// To fetch, a file that has changed or is too large looks just like a lost connection.
async function withFiles(body) {
  for (const field of document.querySelectorAll("input[type=file]")) {
    const [file] = field.files;
    if (!file || !body.has(field.name)) continue;
    const most = Number(field.dataset.bytes);
    if (file.size > most) {
      throw new Error(`A file may have at most ${most.toLocaleString("en")} bytes.`);
    }
    const contents = await file.arrayBuffer().catch(() => {
      field.value = "";
      throw new Error(`${file.name} has changed since you chose it. Choose it again.`);
    });
    body.set(field.name, new File([contents], file.name));
  }
  return body;
}
