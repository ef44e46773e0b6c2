import { useEffect } from "preact/hooks";
import { signIn, tokenInLink } from "../gateway/sign-in.js";
import { signedOut } from "../gateway/token.js";
import { Problem } from "../parts/layout.js";

function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
  event.preventDefault();
  const form = new FormData(event.currentTarget);
  const pasted = String(form.get("token")).trim();
  const fromLink = URL.canParse(pasted) ? tokenInLink(new URL(pasted)) : undefined;
  void signIn(fromLink ?? pasted, form.has("remember"));
}

export function SignIn() {
  useEffect(() => {
    document.title = "Sign in · ClawSentry";
  }, []);
  return (
    <main class="sign-in">
      <form onSubmit={submit}>
        <img src="/ui/icon.svg" alt="" width={32} height={32} />
        <h1>Sign in to ClawSentry</h1>
        <p class="muted">
          Open the link that <code>clawsentry start</code> prints, or paste what <code>clawsentry token</code>{" "}
          shows.
        </p>
        <label class="field">
          Operator token
          <input name="token" type="password" autocomplete="current-password" required />
        </label>
        <label class="check">
          <input name="remember" type="checkbox" /> Stay signed in on this device
        </label>
        <Problem>
          {signedOut.value === "refused" ? "The gateway did not accept that token." : undefined}
        </Problem>
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
