import { Check, NumberInput, Row, Section, Select, WholeInput } from "../shared/controls";
import { change, draw, findRuleFiles, form, preview, ruleFiles, setup } from "./form";

type NumberKey = "runs" | "batch_size" | keyof typeof setup.sampling;

function NumberField({ name, label }: { name: NumberKey; label: string }) {
  return (
    <NumberInput
      label={label}
      value={form.value[name]}
      onChange={(value) => change({ [name]: value })}
    />
  );
}

export function ConditionPanel() {
  const { automatic, dynamic, rules, seed, condition } = form.value;
  const isDynamic = automatic && dynamic;
  return (
    <Section title="Condition" open>
      <Check label="Auto-generate" value={automatic} onChange={(on) => change({ automatic: on })} />
      <div onFocusIn={findRuleFiles}>
        <Row label="Rule set">
          <Select
            label="Rule set"
            value={rules}
            options={[...setup.rule_sets, ...ruleFiles.value]}
            disabled={!automatic}
            onChange={(name) => change({ rules: name })}
          />
        </Row>
      </div>
      <Row label="Seed" help="Of the condition, and of the first image">
        <WholeInput label="Seed" value={seed} onChange={(value) => change({ seed: value })} />
        <button disabled={!automatic} onClick={() => draw()}>
          Regenerate
        </button>
      </Row>
      <textarea
        aria-label="Condition text"
        rows={2}
        value={condition}
        placeholder="No condition"
        readOnly={isDynamic}
        title={isDynamic ? "The first run's. Turn Dynamic off to edit it." : undefined}
        onInput={(event) => change({ condition: event.currentTarget.value })}
      />
      <div class="buttons">
        <Check
          label="Dynamic"
          value={isDynamic}
          disabled={!automatic}
          onChange={(on) => change({ dynamic: on })}
        />
        <span class="faint">A different condition for each run</span>
      </div>
    </Section>
  );
}

export function PromptPanel() {
  return (
    <Section title="Prompt" note="{condition} is filled in" open>
      <textarea
        aria-label="Prompt text"
        rows={3}
        value={form.value.prompt}
        onInput={(event) => change({ prompt: event.currentTarget.value })}
      />
      <Row label="Runs">
        <NumberField name="runs" label="Runs" />
      </Row>
      <Row label="Batch size" help="The images of one run, which share its condition">
        <NumberField name="batch_size" label="Batch size" />
      </Row>
    </Section>
  );
}

export function ImagePanel() {
  const { width, height, steps } = form.value;
  return (
    <Section title="Image" note={`${width} × ${height}, ${steps} steps`}>
      <Row label="Size">
        <NumberField name="width" label="Width" />×
        <NumberField name="height" label="Height" />
      </Row>
      <Row label="Steps">
        <NumberField name="steps" label="Steps" />
      </Row>
      <Row label="Guidance">
        <NumberField name="guidance" label="Guidance" />
      </Row>
    </Section>
  );
}

export function PreviewPanel() {
  const { prompts = [], unlisted = 0 } = preview.value ?? {};
  return (
    <Section title="Filled prompts" open>
      <ol class="prompts">
        {prompts.map((prompt, run) => (
          <li key={run}>{prompt}</li>
        ))}
      </ol>
      {unlisted > 0 && <p class="faint">and {unlisted.toLocaleString("en")} more</p>}
    </Section>
  );
}
