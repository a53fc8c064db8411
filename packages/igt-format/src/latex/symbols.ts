// What LaTeX's and TIPA's macros print.

/** Reads a list in which each name is followed by its value. */
function table(list: string): Map<string, string> {
  const items = list.trim().split(/\s+/);
  return new Map(items.flatMap((name, i) => (i % 2 ? [] : [[name, items[i + 1]] as const])));
}

export const ACCENTS = table(`
  \` \u0300  ' \u0301  ^ \u0302  ~ \u0303  = \u0304  u \u0306  . \u0307  " \u0308  r \u030A  H \u030B
  v \u030C  d \u0323  c \u0327  k \u0328  b \u0331  t \u0361  textsubbar \u0331  textsubdot \u0323
  textsubring \u0325  textsubtilde \u0330  textsubumlaut \u0324  textsubbridge \u032A  textsubarch \u032F
  textsyllabic \u0329  textpolhook \u0328  texttoptiebar \u0361  textdoublegrave \u030F
  acute \u0301  grave \u0300  hat \u0302  tilde \u0303  bar \u0304  check \u030C`);

export const SYMBOLS = table(`
  ss ß  ae æ  AE Æ  oe œ  OE Œ  o ø  O Ø  aa å  AA Å  l ł  L Ł  i ı  j ȷ  ng ŋ  NG Ŋ  dh ð  DH Ð
  th þ  TH Þ  dj đ  DJ Đ  S §  P ¶  dag †  ldots …  dots …  cdots …  textellipsis …  textendash –
  textemdash —  textbackslash \\  textasciicircum ^  textasciitilde ~  texttildelow ~  sim ~  redp ~  redup ~  tld ~  Tilde ~  textless <
  textgreater >  langle ⟨  rangle ⟩  textlangle ⟨  textrangle ⟩  guilsinglleft ‹  guilsinglright ›
  guillemotleft «  guillemotright »  textbar |  textasciigrave \`  textquotedbl "  textquotesingle '
  textquoteleft ‘  textquoteright ’  lq ‘  rq ’  textquotedblleft “  textquotedblright ”  glqq „  grqq “
  glq ‚  grq ‘  textunderscore _  textexclamdown ¡  textquestiondown ¿  slash /  lbrack [  rbrack ]
  ob [  cb ]  op (  cp )  emptyset ∅  varnothing ∅  zero ∅  ast *  cdot ·  textperiodcentered ·
  to →  rightarrow →  textrightarrow →  downarrow ↓  uparrow ↑  prime ′  textdegree °  times ×
  alpha α  beta β  gamma γ  delta δ  epsilon ε  varepsilon ε  theta θ  lambda λ  mu μ  sigma σ
  phi φ  varphi φ  chi χ  omega ω  eta η  textbeta β  textgamma ɣ  texttheta θ  textchi χ  textphi ɸ
  textlambda λ  textcrlambda ƛ  textschwa ə  textepsilon ɛ  textrevepsilon ɜ  textopeno ɔ  textbari ɨ
  textbaru ʉ  textbaro ɵ  textsci ɪ  textupsilon ʊ  textscy ʏ  textturnv ʌ  textturna ɐ  textscripta ɑ
  textturnscripta ɒ  textturnm ɯ  textramshorns ɤ  textiota ɩ  textglotstop ʔ  textrevglotstop ʕ
  textraiseglotstop ˀ  textesh ʃ  textyogh ʒ  textteshlig ʧ  textdyoghlig ʤ  texteng ŋ  textltailn ɲ
  textltailm ɱ  textrtailn ɳ  textrtaild ɖ  textrtailt ʈ  textrtails ʂ  textrtailz ʐ  textrtaill ɭ
  textrtailr ɽ  textfishhookr ɾ  textturnr ɹ  textinvscr ʁ  textscr ʀ  textscg ɢ  textscn ɴ
  textbeltl ɬ  textlyoghlig ɮ  textturny ʎ  textturnh ɥ  textcrh ħ  texthth ɦ  texthtb ɓ  texthtd ɗ
  texthtg ɠ  texthtk ƙ  textctc ɕ  textctz ʑ  textctj ʝ  textbardotlessj ɟ  textscriptv ʋ  textscriptg ɡ
  textlengthmark ː  texthalflength ˑ  textprimstress ˈ  textsecstress ˌ  textdownstep ꜜ  textpipe ǀ
  textdoublepipe ǁ  textdoublebarpipe ǂ`);

/** Inside `\\textipa`, these characters stand for others. */
export const TIPA = table(`
  @ ə  A ɑ  B β  C ɕ  D ð  E ɛ  F ɸ  G ɣ  H ɦ  I ɪ  J ʝ  K ʁ  L ʎ  M ɱ  N ŋ  O ɔ  P ʔ  Q ʕ  R ɾ  S ʃ
  T θ  U ʊ  V ʋ  W ɯ  X χ  Y ʏ  Z ʒ  0 ʉ  1 ɨ  2 ʌ  3 ɜ  4 ɥ  5 ɐ  6 ɒ  7 ɤ  8 ɵ  9 ɘ  : ː  ; ˑ  " ˈ`);

export const RAISED = table(
  'h ʰ  w ʷ  j ʲ  y ʸ  n ⁿ  m ᵐ  ŋ ᵑ  ʔ ˀ  ʕ ˤ  0 ⁰  1 ¹  2 ²  3 ³  4 ⁴  5 ⁵  6 ⁶  7 ⁷  8 ⁸  9 ⁹',
);

const PERSONS = ['first|one|f', 'second|two|s', 'third|three|t'].map((names) => {
  const [ordinal, number, initial] = names.split('|');
  const any = `${ordinal}(?=$|sg|du|pl)|${number}(?=(?:sg?|du?|pl?)$)|${initial}(?=(?:sg|du|pl)$)`;
  return new RegExp(`^(?:${any})`, 'i');
});

/** A macro's name cannot have a digit, so `\\Fsg` and `\\oneS` spell theirs. Others are their own labels. */
export function labelOf(macro: string): string {
  const person = PERSONS.findIndex((name) => name.test(macro));
  return (person < 0 ? macro : macro.replace(PERSONS[person], String(person + 1))).toUpperCase();
}

const oneOf = (names: string): RegExp => new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`);

/** How many arguments of a macro are not printed in the line. Any after those are. */
export const UNPRINTED_ARGUMENTS: [RegExp, number][] = [
  [
    oneOf(`label footnote\\w*(?<!size|mark) endnote index is il ia \\w*cite\\w* [hv]space [hv]?phantom todo marginpar
      jambox tikzmark color textcolor colorbox href hyperlink hypertarget raisebox scalebox parbox foreignlanguage
      selectlanguage fontspec begin end trailingcitation exsource rightcomment \\w*ref REF`),
    1,
  ],
  [oneOf('setlength addtolength fontsize resizebox rule setcounter'), 2],
  [oneOf('langinfo'), 3],
];

/** These change only how text looks. */
export const STYLES =
  oneOf(`text(?:bf|it|sl|sf|tt|md) emph em it bf sl sf tt [a-z]{2}(?:shape|series|family) tiny
  small large Large (?:script|footnote|normal)size u?uline underline ul hl [mhf]box makebox framebox [lr]lap
  oldstylenums ensuremath math[a-z]{2} text doubtful isi ili iai xspace relax protect strut noindent nobreak allowbreak
  (?:no)?(?:line|page)break newpage clearpage largerpage footnotemark (?:small|med|big)skip ignorespaces unskip
  centering raggedright sloppy nogloss left right glend gln par`);

export const SPACES = oneOf('quad qquad enspace space newline hfill hfil \\\\ ;');
