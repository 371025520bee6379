// A panel for each part of the preset, with a control for each setting that the program lists.
import { Check, NumberInput, Row, Section, Select, TextInput } from "../shared/controls";
import { gistOf, hintOf, labelOf, notes } from "./labels";
import { keyOf, reset, set, settings, type Setting, type Value } from "./preset";
import { setup } from "./setup";

const sliderSteps = 100;

function Choices({ setting }: { setting: Setting }) {
  const picked = setting.value as string[];
  // An unknown name is shown too, so that it can be taken out.
  const names = [...new Set([...setting.choices, ...picked])];
  const toggle = (name: string, isOn: boolean) =>
    set(
      setting,
      names.filter((one) => (one === name ? isOn : picked.includes(one))),
    );
  return (
    <div class="choices">
      {names.map((name) => (
        <Check
          key={name}
          label={name}
          value={picked.includes(name)}
          onChange={(isOn) => toggle(name, isOn)}
        />
      ))}
    </div>
  );
}

function Amount({ setting, label }: { setting: Setting; label: string }) {
  const { usual, optional } = setting;
  const value = (setting.value ?? undefined) as number | undefined;
  return (
    <>
      {usual && (
        <input
          type="range"
          aria-label={label}
          tabIndex={-1} // The arrows work in the number beside it.
          min={usual[0]}
          max={usual[1]}
          step={(usual[1] - usual[0]) / sliderSteps}
          value={value}
          onInput={(event) => set(setting, event.currentTarget.valueAsNumber, true)}
        />
      )}
      <NumberInput
        {...{ label, value, optional }}
        placeholder={optional ? "not set" : undefined}
        onChange={(number) => set(setting, number ?? null)}
      />
    </>
  );
}

function Control({ setting }: { setting: Setting }) {
  const { kind, value, choices } = setting;
  const key = setting.path.at(-1)!;
  const label = labelOf(key);
  const common = { label, onChange: (now: Value) => set(setting, now) };
  if (kind === "flag") return <Check {...common} value={!!value} help={keyOf(setting)} />;
  return (
    <Row label={label} help={keyOf(setting)}>
      {kind === "choices" ? (
        <Choices setting={setting} />
      ) : kind === "choice" ? (
        <Select {...common} value={`${value}`} options={choices} />
      ) : kind === "text" ? (
        <TextInput {...common} value={`${value}`} suggestions={choices} placeholder={hintOf(key)} />
      ) : (
        <Amount setting={setting} label={label} />
      )}
    </Row>
  );
}

function controlsOf(some: Setting[]) {
  return some.map((setting) => <Control key={keyOf(setting)} setting={setting} />);
}

/** Such as "age" or "hair". Null for a setting of the panel as a whole. */
function groupOf({ path, panel }: Setting): string | null {
  return path.length > 3 || (path.length === 3 && path[1] !== panel) ? path.at(-2)! : null;
}

function Panel({ name }: { name: string }) {
  const all = settings.value.filter((setting) => setting.panel === name);
  const within = (group: string | null) => all.filter((setting) => groupOf(setting) === group);
  const groups = [...new Set(all.map(groupOf))].filter((group) => group !== null);
  const isDiscrete = (group: string) =>
    all.some(({ path, value }) => path[1] === `discrete_${group}` && value);
  return (
    <Section title={labelOf(name)} note={gistOf(within(null))} open={name === setup.panels[0]}>
      {controlsOf(within(null))}
      {groups.length > 0 && (
        <div class="groups">
          {groups.map((group) => (
            <Section
              key={group}
              title={labelOf(group)}
              note={gistOf(within(group), isDiscrete(group))}
            >
              {controlsOf(within(group))}
            </Section>
          ))}
        </div>
      )}
      {notes[name] && <p class="faint">{notes[name]}</p>}
      <div class="buttons resets">
        {setup.presets.map((to) => (
          <button
            key={to}
            class="quiet"
            title={`Gives this panel the values of the built-in preset ${to}`}
            onClick={() => reset(name, to)}
          >
            Reset to {to}
          </button>
        ))}
      </div>
    </Section>
  );
}

export function Panels() {
  return (
    <div class="side">
      {setup.panels.map((name) => (
        <Panel key={name} name={name} />
      ))}
    </div>
  );
}
