import * as fakes from "@clawsentry/fake-chats";
import { channelSuite } from "../../test/suite.js";

channelSuite("telegram", fakes.startTelegram);
channelSuite("discord", fakes.startDiscord);
channelSuite("slack", fakes.startSlack);
channelSuite("feishu", fakes.startFeishu);
channelSuite("matrix", fakes.startMatrix);
channelSuite("dingtalk", fakes.startDingTalk, ["threads", "edits", "buttons"]);
channelSuite("wecom", fakes.startWeCom, ["pings", "threads", "edits", "typing"]);
channelSuite("wechat", fakes.startWeChat, [
  "groups",
  "threads",
  "edits",
  "buttons",
  "long replies",
  "final refusals",
]);
channelSuite("qq", fakes.startQq, ["threads", "edits", "buttons"]);
channelSuite("onebot", fakes.startOneBot, ["threads", "edits", "buttons", "rate limits", "styles"]);
channelSuite("whatsapp", fakes.startWhatsApp, ["threads", "buttons"]);
channelSuite("websocket", fakes.startWebSocketClients, ["rate limits", "refusals", "dialling", "styles"]);
