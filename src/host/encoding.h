/* Turns the bytes of a text file into UTF-8. */
#ifndef HOST_ENCODING_H
#define HOST_ENCODING_H

#include "base/text.h"

/* Drops a byte order mark and converts UTF-16 and UTF-32. Other bytes stay as they are, and where they are: a legacy
 * code page differs from UTF-8 only in comments and strings. */
Text decode_text(Text bytes);

#endif
