// Every request that a page makes of the server.

const FAILED = { mistake: "Affray failed at that. The terminal has the details.", code: "failed" };
const UNREACHABLE = { mistake: "Affray did not answer. Check that it is still running, and try again.", code: "unreachable" };

/** This page's address, to which /state and /ask are added. */
export const here = location.pathname.replace(/\/$/, "");

/** Resolves to the reply's JSON, which for a refusal is {mistake, code, field}. A file is sent as it is. */
export async function call(method, address, body, signal) {
  try {
    const response = await fetch(address, { method, signal, body: body instanceof Blob ? body : JSON.stringify(body) });
    const reply = response.headers.get("content-type") === "application/json" ? await response.json() : {};
    if (response.ok || reply.mistake) return reply;
    return response.status === 500 ? FAILED : UNREACHABLE; // anything else is a proxy's word that Affray is not there
  } catch {
    return UNREACHABLE;
  }
}
