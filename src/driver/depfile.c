#include "driver/depfile.h"

#include "driver/flag.h"

static void ask_for_depfile(Request *request, const FlagUse *use) {
    request->depfile.is_wanted = true;
    request->depfile.flag = use->spelling;
    if (use->values[0])
        request->depfile.path = use->values[0];
}

static void set_rule_target(Request *request, const FlagUse *use) {
    request->depfile.target = use->values[0];
    request->depfile.flag = use->spelling;
}

static void ask_for_empty_rules(Request *request, const FlagUse *use) {
    request->depfile.has_empty_rules = true;
    request->depfile.flag = use->spelling;
}

static const Flag flags[] = {
    {"MD", NULL, ask_for_depfile, 0, "Also write the files that were read, as a rule for Make or Ninja"},
    {"MF* depfile", "<file>", ask_for_depfile, 0, "Write that rule to this file"},
    {"MT", "<target>", set_rule_target, 0, "The rule's target, in place of the output"},
    {"MP", NULL, ask_for_empty_rules, 0, "Add an empty rule for each input, so that Make survives its removal"},
};

const FlagGroup depfile_flags = {"Dependencies", flags, COUNT_OF(flags)};

StringList list_inputs(const Files *files) {
    StringList inputs = {0};
    ARRAY_EACH (i, files->lookups)
        if (files->lookups.items[i].file)
            ARRAY_PUSH(&files->context->arena, inputs, files->lookups.items[i].path);
    return inputs;
}

static void append_path(Context *context, Text *text, const char *path) {
    if (strpbrk(path, "\t\r\n"))
        report_error(context, NO_LOCATION, "a depfile cannot hold '%s', which has a tab or a line break", path);
    for (const char *cursor = path; *cursor; cursor++) {
        bool ends_drive = cursor == path + 1 && (cursor[1] == '/' || cursor[1] == '\\');
        /* Backslashes are escapes only in front of a space, where each needs one of its own. */
        for (const char *before = cursor; *cursor == ' ' && before > path && before[-1] == '\\'; before--)
            text_append_character(text, '\\');
        if (*cursor == ' ' || *cursor == '#' || (*cursor == ':' && !ends_drive))
            text_append_character(text, '\\');
        if (*cursor == '$')
            text_append_character(text, '$');
        text_append_character(text, *cursor);
    }
}

Text print_depfile(Context *context, const DepfileOptions *options, const char *target, StringList inputs) {
    Text text = {.arena = &context->arena};
    append_path(context, &text, options->target ? options->target : target);
    text_append_character(&text, ':');
    ARRAY_EACH (i, inputs) {
        text_append(&text, i ? " \\\n " : " ");
        append_path(context, &text, inputs.items[i]);
    }
    text_append_character(&text, '\n');
    for (uint32_t i = 0; options->has_empty_rules && i < inputs.count; i++) {
        append_path(context, &text, inputs.items[i]);
        text_append(&text, ":\n");
    }
    return text;
}
