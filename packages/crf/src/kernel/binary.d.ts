/** The compiled kernel. assembly/build.js writes this module straight into dist. */
export const KERNEL_BASE64: string;
