import { caseUrl } from "./site.js";
import { contentKey, parseCode, requireSecureContext, stored } from "./vault.js";

const [form, signedIn, status, input] = ["sign-in", "signed-in", "members-status", "invitation"].map((id) => document.getElementById(id));

function show(isMember, message) {
  form.hidden = isMember || !isSecureContext;
  signedIn.hidden = !isMember;
  status.textContent = message;
  status.classList.toggle("good", isMember);
}

async function signIn(invitation) {
  try {
    requireSecureContext();
    if (!invitation) return show(false, "");
    await contentKey(invitation);
    stored.set(parseCode(invitation));
  } catch (error) {
    if (error.revoked && invitation === stored.get()) stored.clear();
    show(Boolean(stored.get()), error.message);
    return status.classList.remove("good");
  }
  input.value = "";
  show(true, "You are signed in. Held repairs now open in this browser.");
  const wanted = new URLSearchParams(location.search).get("case");
  if (/^[a-z][a-z0-9]*-\d+$/i.test(wanted)) location.replace(`${caseUrl(wanted)}#repair`);
}

function takeInvitation() {
  const invitation = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  return signIn(invitation || stored.get());
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(input.value);
});
document.getElementById("sign-out").addEventListener("click", () => {
  stored.clear();
  show(false, "You are signed out.");
  input.focus();
});
addEventListener("hashchange", takeInvitation);
await takeInvitation();
