// The page's part in being remembered. The secret is in a cookie that no script can read.

const RESET_CONTENT = 205;

const signOut = document.getElementById("sign-out");
const [arrival] = performance.getEntriesByType("navigation");
let isBack = document.wasDiscarded || ["reload", "back_forward"].includes(arrival?.type);

// Adds what the door must know to the query of a new call's address.
export function introduce(query) {
  query.set("page", location.pathname);
  if (isBack) query.set("back", "1");
  else query.delete("back");
  isBack = true;
  signOut.hidden = true;
}

// A remembered caller is led past the title.
export const beginsAtTitle = () => signOut.hidden;

export function hear(news) {
  // If the request fails, the door stops waiting for it and says so.
  if (news.ticket) post("remember", news.ticket).catch(() => {});
  if (news.isRemembered) {
    signOut.textContent = "Sign out";
    signOut.hidden = false;
  }
}

function post(route, body) {
  const query = new URLSearchParams({ page: location.pathname });
  return fetch(`${route}?${query}`, { method: "POST", body });
}

signOut.addEventListener("click", async () => {
  const response = await post("sign-out").catch(() => null);
  if (response?.status === RESET_CONTENT) location.reload();
  else if (response?.ok) signOut.hidden = true;
  else signOut.textContent = "Retry sign out";
});
