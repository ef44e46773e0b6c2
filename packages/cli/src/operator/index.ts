export { duration, renderApproval } from "./approval.js";
export { type Desk, gatewayDesk, supervisorDesk } from "./desk.js";
export { type GatewayAddress, locateGateway, locateResident } from "./locate.js";
export { requestJson } from "./request.js";
