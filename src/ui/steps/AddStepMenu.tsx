import { Plus } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { StepDialog } from "../cluster-edits/StepDialog.tsx";
import { STEP_FORMS, type StepForm } from "../cluster-edits/step-forms.ts";
import { useEnding } from "../cluster-edits/use-ending.ts";
import { Button } from "../controls/Button.tsx";
import { Menu, MenuItem, MenuLabel } from "../controls/Menu.tsx";

/** A step with nothing to act on, such as recovering when no node is down, is left out. */
function Items({ onChoose }: { onChoose(form: StepForm): void }): ReactNode {
  const ending = useEnding();
  if (!ending) return null;
  return STEP_FORMS.map(({ title, forms }) => {
    const possible = forms.filter(({ targets }) => !targets || targets.names(ending).length > 0);
    return (
      <Fragment key={title}>
        {possible.length > 0 && <MenuLabel>{title}</MenuLabel>}
        {possible.map((form) => (
          <MenuItem key={form.title} onSelect={() => onChoose(form)}>
            {form.title}…
          </MenuItem>
        ))}
      </Fragment>
    );
  });
}

export function AddStepMenu(): ReactNode {
  const [form, setForm] = useState<StepForm>();
  return (
    <>
      <Menu
        trigger={
          <Button small icon={Plus}>
            Add a step
          </Button>
        }
      >
        <Items onChoose={setForm} />
      </Menu>
      {form && <StepDialog form={form} onClose={() => setForm(undefined)} />}
    </>
  );
}
