package dev.annals.internal.use.report;

import java.util.List;

/** What to do about a variable, and the commands that do it. */
record SuggestedStep(String text, List<String> commands) {}
