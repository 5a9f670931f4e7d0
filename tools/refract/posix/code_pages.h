#ifndef REFRACT_POSIX_CODE_PAGES_H
#define REFRACT_POSIX_CODE_PAGES_H

/* Helps later runs of the program to start sooner, where the system allows. Call it before anything else. */
void gather_code_pages(void);

#endif
