// A member's code, and what it opens. generator/members/keys.py says how the keys are made.
import { caseUrl, top } from "./site.js";

const STORAGE_KEY = `failure-map:invitation:${top.pathname}`; // One owner's sites on github.io share storage.
const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const encode = (text) => new TextEncoder().encode(text);

/** A failure with a message for the reader. `revoked` means that the code is of no more use. */
export class Refusal extends Error {
  constructor(message, revoked = false) {
    super(message);
    this.revoked = revoked;
  }
}

export const stored = {
  get() {
    try {
      return localStorage.getItem(STORAGE_KEY);
    } catch {
      return null;
    }
  },
  set(code) {
    try {
      localStorage.setItem(STORAGE_KEY, code);
    } catch {
      throw new Refusal("This browser does not let the site remember you. Allow site data, and sign in again.");
    }
  },
  clear: () => localStorage.removeItem(STORAGE_KEY),
  onChange: (listener) => addEventListener("storage", ({ key }) => [null, STORAGE_KEY].includes(key) && listener()),
};

export function requireSecureContext() {
  if (!isSecureContext) throw new Refusal("Signing in needs HTTPS, and this page was served without it. Open the site’s https:// address.");
}

/** The code in a link or as typed: any letter case and spacing, and the digits that base 32 leaves out for looking like letters. */
export function parseCode(text) {
  const code = text.split("#").at(-1).toUpperCase().replace(/[^A-Z0-9]/g, "").replace(/[018]/g, (digit) => ({ 0: "O", 1: "I", 8: "B" })[digit]);
  if (!/^[A-Z2-7]{32}$/.test(code)) throw new Refusal("That is not an invitation. Paste the whole link, or the code: eight groups of four letters and digits.", true);
  return code;
}

export function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

function fromBase32(code) {
  const bits = [...code].map((letter) => BASE32.indexOf(letter).toString(2).padStart(5, "0")).join("");
  return Uint8Array.from(bits.match(/.{8}/g), (byte) => parseInt(byte, 2));
}

async function derive(key, label) {
  const imported = await crypto.subtle.importKey("raw", key, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", imported, encode(label)));
}

async function unseal(key, sealed, purpose) {
  const cipher = await crypto.subtle.importKey("raw", await derive(key, "encrypt"), "AES-GCM", false, ["decrypt"]);
  try {
    return await crypto.subtle.decrypt({ name: "AES-GCM", iv: sealed.slice(0, 12), additionalData: encode(purpose) }, cipher, sealed.slice(12));
  } catch {
    throw new Refusal("The sealed data could not be opened. The site may be half way through an update; try again in a few minutes.");
  }
}

async function download(url) {
  const response = await fetch(url, { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) throw new Refusal("The sealed data could not be loaded. Check the connection, and reload the page.");
  return response;
}

export async function contentKey(code) {
  requireSecureContext();
  const secret = fromBase32(parseCode(code));
  const name = [...(await derive(secret, "name")).slice(0, 16)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const keyring = await (await download(new URL("members/keyring.json", top))).json();
  if (!keyring[name]) throw new Refusal("This invitation does not open the archive. It is mistyped, revoked, or so new that the site has not been published since.", true);
  return unseal(await derive(secret, "wrap"), fromBase64(keyring[name]), "key");
}

export async function openCase(code, id) {
  const key = await contentKey(code);
  const sealed = await (await download(caseUrl(id, "repair.sealed"))).arrayBuffer();
  return JSON.parse(new TextDecoder().decode(await unseal(key, sealed, id)));
}
