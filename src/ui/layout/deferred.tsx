import { Component, type ComponentType, lazy, type ReactNode, Suspense } from "react";
import { create } from "zustand";
import { whenReachable } from "../../store/reachable.ts";
import { useRun } from "../../store/run.ts";
import { Button } from "../controls/Button.tsx";

/** A part that fails takes nothing else with it, least of all the text. */
export class Contained extends Component<{ children: ReactNode }, { failure?: string | undefined }> {
  override state: { failure?: string | undefined } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: String(error) };
  }

  override componentDidMount(): void {
    this.unsubscribe = useRun.subscribe((now, before) => {
      if (this.state.failure && now.shown !== before.shown) this.setState({ failure: undefined });
    });
  }

  override componentWillUnmount(): void {
    this.unsubscribe?.();
  }

  override render(): ReactNode {
    if (!this.state.failure) return this.props.children;
    return (
      <p className="empty" title={this.state.failure}>
        This part of the page failed.{" "}
        <Button small onClick={() => location.reload()}>
          Reload
        </Button>
      </p>
    );
  }

  private unsubscribe?: () => void;
}

/** After the two frames in which the grid measures itself and paints. */
const HEAD_START_MS = 50;

/** Whether the first run has had the network to itself. */
export const useUnderWay = create<boolean>(() => false);

const stopWaiting = useRun.subscribe(({ latest, progress }) => {
  if (!latest && !progress) return;
  stopWaiting();
  requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(() => useUnderWay.setState(true), HEAD_START_MS)));
});

/** A part whose code is fetched when it is first shown, and not before the first run has had the network to itself. */
export function deferred<Props extends object = object>(
  fetchPart: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const Part = lazy(async () => ({ default: await whenReachable().then(fetchPart) }));
  // biome-ignore lint/correctness/noComponentHookFactories: like `lazy`, it is called once a part, outside rendering
  return function Deferred(props: Props): ReactNode {
    const underWay = useUnderWay();
    return (
      <Contained>
        <Suspense>{underWay && <Part {...props} />}</Suspense>
      </Contained>
    );
  };
}
