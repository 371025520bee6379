// Asking the program. The routes are in src/studio/*_routes.cpp.

const token = new URLSearchParams(location.search).get("token") ?? "";

interface Details {
  error: string;
  file?: string;
  line?: number;
  column?: number;
  stamp?: string;
}

/** The program's refusal, or with status 0 its silence. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly details: Details,
  ) {
    super(details.error);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For an image's source, as well as for the functions below. */
export function address(path: string, query: Record<string, string> = {}): string {
  return `${path}?${new URLSearchParams({ ...query, token })}`;
}

/** As JSON.stringify, with each bigint as a number of all its digits. */
function toJson(body: unknown): string {
  const mark = crypto.randomUUID();
  const text = JSON.stringify(body, (_, value) =>
    typeof value === "bigint" ? `${mark}${value}` : value,
  );
  return text.replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
}

async function ask(url: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options).catch(() => {
    throw new ApiError(0, { error: "The studio does not answer. Is it still running?" });
  });
  if (response.ok) return response;
  const details = await response.json().catch(() => ({ error: response.statusText }));
  throw new ApiError(response.status, details);
}

export async function get<T>(path: string, query: Record<string, string> = {}): Promise<T> {
  return (await ask(address(path, query))).json();
}

/** For a reply that is not JSON. */
export function send(path: string, body: object): Promise<Response> {
  const headers = { "Content-Type": "application/json" };
  return ask(address(path), { method: "POST", headers, body: toJson(body) });
}

export async function post<T>(path: string, body: object): Promise<T> {
  return (await send(path, body)).json();
}
