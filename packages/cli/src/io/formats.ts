import { createFormats, type FormatOptions, type Formats } from '@glosskit/igt-format/formats';
import { projectFormat } from '@glosskit/project/file';

/** The formats that the commands read and write. */
export const formats: Formats<FormatOptions> = createFormats({ binaryFormats: [projectFormat] });
