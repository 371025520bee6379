// Questions that must be answered before the work goes on.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

interface Question {
  title: string;
  body: ComponentChildren;
  /** Beside Cancel. Enter in a field gives the first. */
  answers: string[];
  end: (form?: FormData) => void;
}

const current = signal<Question>();

/** Gives the fields of `body`, with the button's text as "answer"; or nothing, for Cancel. */
export function askForm(title: string, body: ComponentChildren, answers: string[]) {
  current.value?.end();
  return new Promise<FormData | undefined>((end) => {
    current.value = { title, body, answers, end };
  });
}

export async function ask(title: string, text: string, answers: string[]) {
  return (await askForm(title, <p>{text}</p>, answers))?.get("answer") as string | undefined;
}

export async function askText(title: string, label: string, start: string, answer: string) {
  const body = (
    <label class="stacked">
      {label}
      <input name="text" defaultValue={start} required autofocus autocomplete="off" />
    </label>
  );
  return ((await askForm(title, body, [answer]))?.get("text") as string | undefined)?.trim();
}

function Dialog({ question }: { question: Question }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => dialog.current?.querySelector("input")?.select(), []);
  const end = (form?: FormData) => {
    if (current.value !== question) return;
    dialog.current?.close(); // Which gives the focus back.
    current.value = undefined;
    question.end(form);
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    end(new FormData(event.target as HTMLFormElement, event.submitter));
  };
  return (
    <dialog ref={dialog} aria-label={question.title} onClose={() => end()}>
      <form onSubmit={submit}>
        <h2>{question.title}</h2>
        {question.body}
        <div class="buttons">
          <button type="button" onClick={() => end()}>
            {question.answers.length > 0 ? "Cancel" : "Close"}
          </button>
          {question.answers.map((answer, index) => (
            <button key={answer} name="answer" value={answer} class={index === 0 ? "primary" : ""}>
              {answer}
            </button>
          ))}
        </div>
      </form>
    </dialog>
  );
}

export function Dialogs() {
  return current.value ? <Dialog key={current.value} question={current.value} /> : null;
}
