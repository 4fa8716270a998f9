import { recall, remember } from "../shared/memory.js";

/** This device's secret. Each `?slot=` has its own, and `#token=` hands one over. */
export function deviceToken() {
  const slot = new URLSearchParams(location.search).get("slot");
  const key = slot ? `token.${slot}` : "token";
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  const token = [given, recall(key)].find((text) => text?.match(/^[!-~]{16,128}$/)) ?? invent();
  if (remember(key, token) && given)
    history.replaceState(null, "", location.pathname + location.search);
  return token;
}

// Over plain HTTP there is no crypto.randomUUID.
function invent() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
