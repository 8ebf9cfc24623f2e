import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./playground.ts";

const pod = (name: string, cpu: string, memory: string, node = ""): string => `---
apiVersion: v1
kind: Pod
metadata: { name: ${name} }
spec:
  nodeName: "${node}"
  containers: [{ name: app, image: app, resources: { requests: { cpu: ${cpu}, memory: ${memory} } } }]
`;

/** The cache evens out a lopsided node, which only 1.36 gives it credit for. */
const BALANCE = `apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: node }
spec: { count: 2, node: { allocatable: { cpu: 4, memory: 8Gi } } }
${pod("lopsided", "3", "512Mi", "node-1")}${pod("even", "1625m", "3328Mi", "node-2")}${pod("cache", "100m", "2Gi")}`;

test("one click shows which change of an upgrade moves which pod", async ({ playground, page }) => {
  await playground.open(BALANCE);
  await page.getByRole("button", { name: "Kubernetes 1.34" }).click();
  await page.getByRole("menuitem", { name: "What changes if I upgrade?" }).click();
  const comparison = page.getByRole("region", { name: "Comparison" });
  await expect(comparison).toContainText("From 1.34 to 1.36, 1 pod moves because of NodeResourcesBalancedAllocation");

  const releases = await playground.panel("Releases");
  await expect(releases.getByRole("listitem").first()).toContainText(
    /NodeResourcesBalancedAllocation.*cache.*node-2.*node-1/,
  );
  expect((await new AxeBuilder({ page }).include(".compare").analyze()).violations).toEqual([]);

  await page.getByRole("button", { name: "Back to 1.34" }).click();
  await expect(comparison).toBeHidden();
  await expect(page.getByRole("button", { name: "Kubernetes 1.34" })).toBeVisible();
});

test("an import follows the release of its nodes, also once a workload is added", async ({ playground, page }) => {
  const status = { allocatable: { cpu: "2", memory: "4Gi", pods: "9" }, nodeInfo: { kubeletVersion: "v1.31.4-eks-1" } };
  const items = [{ apiVersion: "v1", kind: "Node", metadata: { name: "worker", resourceVersion: "7" }, status }];
  const drop = async (name: string, text: string): Promise<void> => {
    const dataTransfer = await page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text] as const,
    );
    await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  };
  await playground.open();
  await expect(page.getByRole("button", { name: "Open…" })).toBeVisible();
  await drop("nodes.json", JSON.stringify({ apiVersion: "v1", kind: "List", items }));
  await expect(page.getByText("The nodes run Kubernetes 1.31, so the scenario follows it.")).toBeVisible();
  expect(await playground.text()).toContain('scheduler: "1.31"');

  await drop("web.yaml", pod("web", "1", "1Gi"));
  await expect(playground.pod("default/web")).toBeVisible();
  await expect(page.getByRole("button", { name: "Kubernetes 1.31" })).toBeVisible();
});
