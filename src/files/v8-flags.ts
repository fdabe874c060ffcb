/** On a machine with much memory, V8 lets the heap grow to four times what is in use before it collects. */
const FRUGAL_HEAP = "--heap-growing-percent=30";

/**
 * The rules and pdf.js are much code of which little is hot. Node 20 optimises it so eagerly that compiling takes a
 * third of a batch's time, anew in each thread. Later versions do not have this flag.
 */
const LATE_OPTIMISING = process.versions.node.startsWith("20.") ? ["--interrupt-budget=1000000"] : [];

/** For our own processes that read documents. A program that uses the library keeps its settings. */
export const V8_FLAGS = [FRUGAL_HEAP, ...LATE_OPTIMISING];
