import type { ErrorCode, Request, Verbs } from "./generated/verbs.js";

export type VerbName = keyof Verbs;

/** A verb takes a case or, where a request is all that it needs, the bare request. */
export type VerbInput<Verb extends VerbName> =
  | Verbs[Verb]["input"]
  | ({ request: Request } extends Verbs[Verb]["input"]
      ? Request & { id?: string | number }
      : never);

export type VerbOutput<Verb extends VerbName> = Verbs[Verb]["output"] & { id?: string | number };

type Arguments<Verb extends VerbName> = Verb extends "catalog" ? [] : [input: VerbInput<Verb>];

/** One method for each verb. Each throws a `CubetileError` when it cannot answer. */
export type Cubetile = { [Verb in VerbName]: (...input: Arguments<Verb>) => VerbOutput<Verb> };

/** The same methods, answered in a worker in the order of the calls. */
export type CubetileWorker = {
  [Verb in VerbName]: (...input: Arguments<Verb>) => Promise<VerbOutput<Verb>>;
} & {
  /** The content may also be a `File` or `Blob`, which the worker then reads. */
  import(
    input: Omit<Verbs["import"]["input"], "content"> & { content: Blob },
  ): Promise<VerbOutput<"import">>;
  /** Stops the worker at once. Calls in flight are rejected with an `AbortError`. */
  terminate(): void;
};

export interface ErrorDetails {
  code: ErrorCode;
  message: string;
  /** The id of the message, the same in every language. */
  cause: string;
  /** The path of the field at fault, such as `request.options.baseM`. */
  field?: string | undefined;
  /** The column within that field's text, from 1. */
  column?: number | undefined;
}

export class CubetileError extends Error implements ErrorDetails {
  override readonly name = "CubetileError";
  readonly code: ErrorCode;
  override readonly cause: string;
  readonly field: string | undefined;
  readonly column: number | undefined;

  constructor(details: ErrorDetails) {
    super(details.message);
    this.code = details.code;
    this.cause = details.cause;
    this.field = details.field;
    this.column = details.column;
  }
}
