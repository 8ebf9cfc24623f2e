import { Link } from "lucide-react";
import type { ReactNode } from "react";
import { showDialog } from "../../store/dialogs.ts";
import { Button } from "../controls/Button.tsx";
import { copyLink } from "./copy-link.ts";

export function ShareButton(): ReactNode {
  return (
    <Button
      variant="primary"
      className="header-share"
      icon={Link}
      onClick={() => {
        showDialog("share");
        void copyLink();
      }}
    >
      <span className="wide-only">Share</span>
    </Button>
  );
}
