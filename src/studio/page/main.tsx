import { signal } from "@preact/signals";
import { render } from "preact";
import { ConditionsTab } from "./conditions/tab";
import { PeopleTab } from "./people/tab";
import { SceneTab } from "./scene/tab";
import { about } from "./shared/about";
import { Dialogs } from "./shared/dialogs";
import { Tabs } from "./shared/tabs";
import "./shared/style.css";

const tabs = { Scene: SceneTab, People: PeopleTab, Conditions: ConditionsTab };
type Name = keyof typeof tabs;
const names = Object.keys(tabs) as Name[];

const shown = signal(names.find((name) => `#${name.toLowerCase()}` === location.hash) ?? "Scene");
/** A tab starts when it is first shown, and then keeps its state. */
const started = new Set<Name>();

function show(name: Name): void {
  shown.value = name;
  history.replaceState(null, "", `#${name.toLowerCase()}`);
}

function Studio() {
  started.add(shown.value);
  return (
    <>
      <header class="masthead">
        <h1>Populace</h1>
        <Tabs label="Studio" names={names} value={shown.value} onChange={show} />
        <span class="faint folder" title="The studio reads and writes in this folder">
          {about.folder}
        </span>
      </header>
      {[...started].map((name) => {
        const Tab = tabs[name];
        return (
          <main key={name} class="tab" aria-label={name} hidden={name !== shown.value}>
            <Tab />
          </main>
        );
      })}
      <Dialogs />
    </>
  );
}

render(<Studio />, document.body);
