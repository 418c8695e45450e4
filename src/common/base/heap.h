/** @file
 *  Hints about the main thread's heap. They change only speed and size, and do nothing where the system has
 * no use for them.
 */
#pragma once

/** Asks for huge pages for the heap as it is and for its next growth, so call it again every so often. A
 * thread that reads here and there in hundreds of megabytes otherwise spends a sixth of its time finding
 * pages. */
void heap_use_huge_pages(void);

/** Goes back to small pages, which can be returned to the system one by one. */
void heap_use_small_pages(void);
