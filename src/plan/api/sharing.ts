// What a reviewer sets before handing a run to someone without an account.

/** A share link, without its secret. */
export interface Share {
  id: string;
  createdBy: string;
  createdAt: string;
  expiresAt: string;
}

/** A text that is masked in everything that leaves a plan masked. */
export interface HiddenText {
  id: string;
  text: string;
  hiddenBy: string;
  hiddenAt: string;
}

export const HIDDEN_TEXT_LIMITS = { shortest: 2, longest: 500, count: 200 };
