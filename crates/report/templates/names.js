"use strict";
// Finding a student by what a teacher types.

const PLAIN = { ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae" };
const FIT = { none: 0, words: 1, piece: 2, whole: 3 };

// A name as a teacher may type it: without accents, blanks or commas.
const folded = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/[\p{M}\s,]/gu, "").replace(/[ßøłđıæ]/g, (it) => PLAIN[it]);

// Gives a function that says how well a student's folded ID and name fit the query.
function fitOf(query) {
  const whole = folded(query);
  const words = query.split(/\s+/).map(folded);
  // The 7 of "Student 7" is not the one in the middle of somebody's ID.
  const tests = words.map((word) => {
    const number = words.length > 1 && /^\d+$/.test(word) && new RegExp(`(?:^|\\D)0*${word}`);
    return (name) => (number ? number.test(name) : name.includes(word));
  });
  return (names) => {
    if (!whole) return FIT.words;
    if ([...names, names.join("")].includes(whole)) return FIT.whole;
    if (names.some((name) => name.includes(whole))) return FIT.piece;
    return tests.every((test) => names.some(test)) ? FIT.words : FIT.none;
  };
}
