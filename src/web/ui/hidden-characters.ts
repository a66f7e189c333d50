// Controls, format and direction marks, fillers, and every space but the plain one. A line break and a tab
// show as what they are.
const HIDDEN = /((?![ \n\t])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

export interface TextPart {
  text: string;
  /** `text` then names the character, as in "U+202E". */
  hidden: boolean;
}

export function revealHidden(text: string): TextPart[] {
  return text.split(HIDDEN).flatMap((piece, position): TextPart[] => {
    if (position % 2 === 0) return piece ? [{ text: piece, hidden: false }] : [];
    const code = (piece.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return [{ text: `U+${code}`, hidden: true }];
  });
}
