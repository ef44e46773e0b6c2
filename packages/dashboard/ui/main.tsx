import { render } from "preact";
import { takeTokenFromAddress } from "./gateway/sign-in.js";
import { App } from "./shell/app.js";
import "./styles/index.css";

addEventListener("hashchange", takeTokenFromAddress);
void takeTokenFromAddress().then(() => render(<App />, document.body));
