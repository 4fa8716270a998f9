// Under `pi-table play`, what lets a guest in. It comes in the address from the QR code or the command.

import { recall, remember } from "./memory.js";

const given = new URLSearchParams(location.search).get("invite");
if (given) remember("invitation", given);

/** It is remembered, so that a link or a typed address leads back in. Empty if there is none. */
export const INVITATION = given || recall("invitation") || "";

/** That address of the table, as a guest needs it. @param {string} url */
export const withInvitation = (url) => `${url}?invite=${INVITATION}`;
