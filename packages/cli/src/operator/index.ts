export { duration, renderApproval } from "./approval.js";
export { type Desk, gatewayDesk, supervisorDesk } from "./desk.js";
export { renderDigest, withRestores } from "./digest.js";
export { renderGrant } from "./grants.js";
export { type GatewayAddress, locateGateway, locateResident } from "./locate.js";
export { requestJson } from "./request.js";
