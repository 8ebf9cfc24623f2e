import type { ReactNode } from "react";
import { useView } from "../../store/view.ts";
import { Decision } from "./Decision.tsx";
import { NoDecision } from "./NoDecision.tsx";
import "./why.css";

export function WhyPanel(): ReactNode {
  const explanation = useView((view) => view.explanation);
  return explanation ? <Decision explanation={explanation} /> : <NoDecision />;
}
