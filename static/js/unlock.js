// On a held case's page: if this browser has an invitation, put the members' view in place of the public one.
import { element } from "./site.js";
import { fromBase64, openCase, stored } from "./vault.js";

export async function unlock(setUpCase) {
  // Signing in or out in another tab, or since this page was left, applies here too.
  const code = stored.get();
  const reloadIfChanged = () => stored.get() !== code && location.reload();
  stored.onChange(reloadIfChanged);
  addEventListener("pageshow", (event) => event.persisted && reloadIfChanged());
  if (!code) return;

  const signIn = document.querySelector("[data-sealed]");
  const id = new URL(signIn.href).searchParams.get("case");
  let opened;
  try {
    opened = await openCase(code, id);
  } catch (error) {
    if (error.revoked) stored.clear();
    signIn.parentElement.before(element("p", { className: "notice", role: "status" }, error.message));
    return;
  }

  // This HTML is the generator's own: it could not have been decrypted otherwise.
  document.querySelector("main").outerHTML = opened.html;
  const main = document.querySelector("main");
  const bundle = new Blob([fromBase64(opened.bundle)], { type: "application/zip" });
  Object.assign(main.querySelector('.status a[href$=".zip"]'), { href: URL.createObjectURL(bundle), download: `${id}.zip` });
  setUpCase(main);
  const signOut = element("button", {}, "Sign out");
  signOut.onclick = () => {
    stored.clear();
    location.reload();
  };
  main.querySelector(".status").after(element("p", { className: "notice good" },
    "You are signed in, so this page and its bundle include the repair that is held for members. ", signOut));
}
