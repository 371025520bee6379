import { useState } from "preact/hooks";
import { askForm } from "../../shared/dialogs";
import { resolve, type Schema } from "./schema";

function KeyList({ schema, keys }: { schema: Schema; keys: string[] }) {
  const [chosen, choose] = useState(keys[0]!);
  return (
    <>
      <select
        name="key"
        aria-label="Setting"
        size={Math.min(Math.max(keys.length, 2), 12)}
        value={chosen}
        autofocus
        onChange={(event) => choose(event.currentTarget.value)}
        onDblClick={(event) => event.currentTarget.form?.requestSubmit()}
      >
        {keys.map((key) => (
          <option key={key}>{key}</option>
        ))}
      </select>
      <p class="faint meaning-of-key">{resolve(schema.properties![chosen]!).description}</p>
    </>
  );
}

/** Asks which of `keys` to add, and says what each means. */
export async function chooseKey(schema: Schema, keys: string[]) {
  const form = await askForm("Add a setting", <KeyList schema={schema} keys={keys} />, ["Add"]);
  return form?.get("key") as string | undefined;
}
