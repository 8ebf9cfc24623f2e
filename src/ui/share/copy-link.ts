import { showDialog } from "../../store/dialogs.ts";
import { addressOf } from "../../store/session/address.ts";
import { LONGEST_CHAT_LINK } from "../../store/session/link.ts";
import { offer, type ShareOffer, useDisclosure } from "../../store/session/offer.ts";
import { copy } from "../controls/copy.ts";

const NAMES = { read: "Link", typed: "Link with everything", renamed: "Link with new names" };

/** Call it within the click or the key press. Without a link, the clipboard is left as it is. */
export function copyOffered(offered: Promise<ShareOffer>): Promise<boolean> {
  const address = offered.then(({ link }) => (link.hash ? addressOf(link.hash) : Promise.reject(link.refusal)));
  return copy(NAMES[useDisclosure.getState()], address);
}

/** Where there is no link, or a catch to it, the Share dialog says why. */
export async function copyLink(): Promise<void> {
  const offered = offer(useDisclosure.getState());
  const copied = await copyOffered(offered);
  const { link, leftOut = [], caveats = [] } = await offered;
  if (!copied || addressOf(link.hash ?? "").length > LONGEST_CHAT_LINK || leftOut.length + caveats.length > 0)
    showDialog("share");
}
