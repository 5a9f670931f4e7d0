/* Lists of words in one string, which need no table of pointers. */
#ifndef BASE_WORD_LIST_H
#define BASE_WORD_LIST_H

#include <stdbool.h>
#include <string.h>

/* Every word of the list has a space before it and after it. */
static inline bool is_in_word_list(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *found = list; length && (found = strstr(found + 1, word));)
        if (found[-1] == ' ' && found[length] == ' ')
            return true;
    return false;
}

#endif
