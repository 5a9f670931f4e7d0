/* Nothing in the program unwinds by tables, and they would be a twelfth of it. The libraries keep theirs, for the
 * exceptions and crash reports of whoever embeds them. */
SECTIONS {
  /DISCARD/ : { *refract_library.a:*(.eh_frame) }
} INSERT AFTER .text;
