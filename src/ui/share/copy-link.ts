import { showDialog } from "../../store/dialogs.ts";
import { addressOf } from "../../store/session/address.ts";
import { LONGEST_CHAT_LINK, writeLink } from "../../store/session/link.ts";
import { snapshot } from "../../store/session/snapshot.ts";
import { copy } from "../controls/copy.ts";

/** Where there is no link, or a catch to it, the Share dialog says why. */
export async function copyLink(): Promise<void> {
  const { hash } = await writeLink(snapshot());
  const copied = hash !== undefined && (await copy("Link", addressOf(hash)));
  if (!copied || addressOf(hash).length > LONGEST_CHAT_LINK) showDialog("share");
}
