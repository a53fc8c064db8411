// The kinds of file that are not read, each with its way out.

export interface ForeignKind {
  /** Completes "This is …". */
  description: string;
  remedy: string;
  /** Matches the file's start. */
  start?: RegExp;
  /** Matches the name of an XML file's root. */
  root?: RegExp;
  /** Matches the list of a zip's contents. */
  zipped?: RegExp;
  /** Matches the file's name, where the content leaves a choice. */
  name?: RegExp;
}

const viaElan = (item: string): string =>
  `In ELAN, choose File > Import > ${item}, and save the result as an .eaf file.`;
const FROM_FLEX =
  'In FLEx, open the texts and choose File > Export Interlinear > FLExText. For the lexicon, choose File > Export > LIFT.';
const AS_DOCX = 'Open it and save it as a Word document (.docx), or as plain text.';
const AS_XLSX = 'Open it and save it as an Excel workbook (.xlsx), or as CSV UTF-8.';
const AS_TABLE =
  'Give the ELAN, FLEx or Toolbox file from which it was made, or put its sentences in a spreadsheet, one a row.';
const UNPACK = 'Unpack it, and give the files or the folder inside.';

/** Office's older container, which also holds newer files that have a password. */
// eslint-disable-next-line no-control-regex -- these are the signature's bytes
const OLE = /^\xD0\xCF\x11\xE0/;

/** Their `start` sees one character for each byte. The first that matches is taken. */
export const BINARY_KINDS: readonly ForeignKind[] = [
  {
    description: 'a PDF',
    remedy:
      'Give the Word or LaTeX file from which it was made, or copy its examples into a text file.',
    start: /^\s{0,8}%PDF-/,
  },
  {
    description: 'an Office file that has a password, or is in the old format despite its name',
    remedy: 'Open it and save it again as .xlsx or .docx, without a password.',
    start: OLE,
    name: /\.(?:xls|doc)[xm]$/i,
  },
  { description: 'an old Excel workbook (.xls)', remedy: AS_XLSX, start: OLE, name: /\.xl[st]$/i },
  { description: 'an old Word document (.doc)', remedy: AS_DOCX, start: OLE, name: /\.do[ct]$/i },
  {
    description: 'an old Excel or Word file (.xls or .doc)',
    remedy: 'Open it and save it as .xlsx or .docx.',
    start: OLE,
  },
  {
    description: 'a FLEx backup',
    remedy: `Restore it in FLEx. ${FROM_FLEX.replace('In FLEx,', 'Then')}`,
    zipped: /\.fwdata|BackupSettings\.xml/,
  },
  { description: 'a FLEx backup', remedy: FROM_FLEX, start: /^PK/, name: /\.fwbackup$/i },
  { description: 'a binary Excel workbook (.xlsb)', remedy: AS_XLSX, zipped: /xl\/workbook\.bin/ },
  {
    description: 'a LibreOffice spreadsheet (.ods)',
    remedy: AS_XLSX,
    start: /^PK[^]{28,80}opendocument\.spreadsheet/,
  },
  { description: 'a LibreOffice document', remedy: AS_DOCX, start: /^PK[^]{28,80}opendocument\./ },
  {
    description: 'an Apple Pages or Numbers file',
    remedy: 'Choose File > Export To, then Word or Excel.',
    zipped: /Index\/Document\.iwa/,
  },
  {
    description: 'a PowerPoint presentation',
    remedy: 'Copy its examples into a Word document or a text file.',
    zipped: /ppt\/presentation\.xml/,
  },
  { description: 'a Praat file', remedy: viaElan('Praat TextGrid File'), start: /^ooBinaryFile/ },
  {
    description: 'an SQLite database',
    remedy: 'Export its table as CSV.',
    start: /^SQLite format 3/,
  },
  {
    description: 'a recording',
    remedy: 'Give its transcription, such as an ELAN file.',
    start:
      /^(?:RIFF[^]{4}(?:WAVE|AVI )|ID3[^ -~]|OggS\0|fLaC|\0[^]{3}ftyp|\xFF[\xFB\xF3]|.E\xDF\xA3)/,
  },
  {
    description: 'a picture',
    remedy: 'Type its examples into a text file or a spreadsheet.',
    start: /^(?:\x89PNG|\xFF\xD8\xFF|GIF8[79]a|II\*\0|MM\0\*|RIFF[^]{4}WEBP)/,
  },
  {
    description: 'a compressed archive',
    remedy: UNPACK,
    start: /^(?:[^ -~]\x8B[^ -~]|7z\xBC\xAF|Rar![^ -~]|BZh\d1AY|\xFD7zXZ|[^]{257}ustar[\0 ][0 ])/,
  },
];

export const OTHER_ZIP: ForeignKind = { description: 'a zip archive', remedy: UNPACK };
export const BROKEN_ZIP: ForeignKind = {
  description: 'a workbook, Word document or zip archive that is cut short',
  remedy: 'Copy or save it again.',
};
export const OTHER_BINARY: ForeignKind = {
  description: 'a binary file of an unknown kind',
  remedy: 'Export it from its program as FLExText, ELAN, Toolbox, CSV or plain text.',
};

export const TEXT_KINDS: readonly ForeignKind[] = [
  {
    description: 'a Praat TextGrid',
    remedy: viaElan('Praat TextGrid File'),
    start: /^(?:File type\s*=\s*)?"(?:ooTextFile|Praat chronological)/,
  },
  {
    description: 'a CHAT transcript',
    remedy: viaElan('CHAT File'),
    start: /^(?:@UTF8|@Begin|@Font:.*|@PID:.*)[ \t]*[\r\n]/,
  },
  {
    description: "ELAN's tab-delimited export, with the tiers one after another",
    remedy: 'Give the .eaf file from which it was made.',
    start:
      /^[^\t\n\d][^\t\n]*\t(?:[^\t\n]*\t)?\d\d:\d\d:\d\d\.\d{3}\t(?:[\d:.]+\t){3,}[^\t\n]*(?:\n|$)/,
  },
  {
    description: 'interlinear text that was copied from FLEx',
    remedy: FROM_FLEX,
    start: /^[\d.\t \u200E]*Word\t.*\r?\n[\t \u200E]*Morphemes\t/m,
  },
  {
    description: 'an EXMARaLDA transcription',
    remedy: 'In the Partitur-Editor, choose File > Export, and the ELAN file type (.eaf).',
    root: /^(?:basic|segmented|list)-transcription$/,
  },
  { description: 'a Pangloss XML text', remedy: AS_TABLE, root: /^(?:TEXT|WORDLIST)$/ },
  { description: 'a FLEx project', remedy: FROM_FLEX, root: /^languageproject$/ },
  { description: 'a Transcriber file', remedy: viaElan('Transcriber File'), root: /^Trans$/ },
  { description: 'a TEI document', remedy: AS_TABLE, root: /^(?:TEI|TEI\.2|teiCorpus)$/ },
  { description: 'an XLingPaper document', remedy: AS_TABLE, root: /^(?:lingPaper|xlingpaper)$/ },
  {
    description: 'a Xigt corpus',
    remedy: 'Bring it in with the ODIN importer.',
    root: /^xigt-corpus$/,
  },
  {
    description: "a file of ELAN's preferences",
    remedy: 'Give the .eaf file of the same name.',
    root: /^preferences$/,
  },
  {
    description: "a LIFT export's list of categories",
    remedy: 'Give the .lift file of the same name.',
    root: /^lift-ranges$/,
  },
  { description: 'an Excel 2003 XML workbook', remedy: AS_XLSX, root: /^(?:ss:)?Workbook$/ },
  { description: 'a Word XML document', remedy: AS_DOCX, root: /^(?:w:wordDocument|pkg:package)$/ },
  { description: 'a Rich Text document (.rtf)', remedy: AS_DOCX, start: /^\{\\rtf\d/ },
  {
    description: 'a web page',
    remedy: 'Give the file from which it was made, or copy its examples into a text file.',
    start: /^(?:<\?xml[^>]*>\s*)?<(?:!DOCTYPE html|html[\s>])/i,
  },
  {
    description: 'a LyX document',
    remedy: 'In LyX, choose File > Export > LaTeX.',
    start: /^#LyX /,
  },
  {
    description: 'a file of subtitles',
    remedy: viaElan('Subtitle / Audacity Label File'),
    start: /^(?:WEBVTT|\d+\s+\d\d:\d\d:\d\d[,.]\d+ --> )/,
  },
  {
    description: "a file of Toolbox's settings",
    remedy: 'Give the file that holds the texts or the lexicon.',
    start: /^\\\+(?:DatabaseType|ShProjectSettings|LanguageEncoding)\b/,
  },
  {
    description: 'a Git LFS pointer, not the file itself',
    remedy: 'Fetch the file with "git lfs pull".',
    start: /^version https:\/\/git-lfs\./,
  },
];
