import { createFormats, type FormatOptions, type Formats } from '@glosskit/igt-format/formats';

/** The formats that the commands read and write. */
export const formats: Formats<FormatOptions> = createFormats();
