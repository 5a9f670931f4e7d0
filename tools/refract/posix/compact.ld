SECTIONS {
  /* Linux maps a program 64 KiB at a time, so what every compile reads had better lie together. Within one section, a
   * common string might be merged into the end of a rare one. */
  .rodata.library : { *refract_library.a:*(.rodata .rodata.*) }

  /* The library's code ends with what few compiles run. That is all that code_pages.c may leave out of its huge page,
   * which a smaller program is padded to fill. */
  program_start = __executable_start;
  .text.library : {
    *refract_library.a:*(.text .text.*)
    . = MAX(ABSOLUTE(.), ABSOLUTE(program_start + 2M));
  }

  /* Nothing in the program unwinds by tables, and they would be a twelfth of it. The libraries keep theirs, for the
   * exceptions and crash reports of whoever embeds them. */
  /DISCARD/ : { *refract_library.a:*(.eh_frame) }
} INSERT AFTER .eh_frame;
